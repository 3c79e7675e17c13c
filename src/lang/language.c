#include "llgrep/lang/language.h"

#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/numbering.h"
#include "llgrep/lang/ir/outline.h"
#include "llgrep/lang/ir/split.h"
#include "llgrep/lang/mir/instruction.h"
#include "llgrep/lang/mir/layout.h"
#include "llgrep/lang/mir/outline.h"
#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/lang/mlir/layout.h"
#include "llgrep/lang/mlir/outline.h"

static void lay_out_ir(struct layout *layout, struct str text, size_t start, size_t module) {
    VEC_PUSH(&layout->sections,
             (struct section){.span = {start, text.len}, .lexicon = LEXICON_IR, .module = module});
}

static void lay_out_other(struct layout *layout, struct str text, size_t start, size_t module) {
    VEC_PUSH(
        &layout->sections,
        (struct section){.span = {start, text.len}, .lexicon = LEXICON_OTHER, .module = module});
}

const struct language languages[LANGUAGE_COUNT] = {
    [LANGUAGE_OTHER] =
        {
            .name = "another language",
            .lay_out = lay_out_other,
            .code_lexicon = LEXICON_OTHER,
            .checked_lexicon = LEXICON_OTHER,
        },
    [LANGUAGE_IR] =
        {
            .name = "IR",
            .lay_out = lay_out_ir,
            .outline = ir_outline,
            .code_lexicon = LEXICON_IR,
            .checked_lexicon = LEXICON_IR_LINES,
            .function_parts = ir_function_parts,
            .split = ir_split,
            .parse_head = ir_parse_head,
            .parse = ir_parse_instruction,
            .number_results = ir_number_results,
            .swap = ir_swap,
        },
    [LANGUAGE_MIR] =
        {
            .name = "MIR",
            .lay_out = mir_lay_out,
            .outline = mir_outline,
            .code_lexicon = LEXICON_BODY,
            .checked_lexicon = LEXICON_BODY,
            .split = mir_split,
            .parse_head = mir_parse_head,
            .parse = mir_parse_instruction,
            .spells_opcode = str_has_upper_case,
            .swap = mir_swap,
            .debug_prefix = "DBG_",
            .has_types_at_definitions = true,
        },
    [LANGUAGE_MLIR] =
        {
            .name = "MLIR",
            .lay_out = mlir_lay_out,
            .outline = mlir_outline,
            .code_lexicon = LEXICON_MLIR,
            .checked_lexicon = LEXICON_MLIR,
            .parse_head = mlir_parse_head,
            .parse = mlir_parse_instruction,
            .spells_opcode = mlir_spells_opcode,
            .swap = mlir_swap,
            .has_regions = true,
        },
};
