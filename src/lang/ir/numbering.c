#include "llgrep/lang/ir/numbering.h"

#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"

#include <stdio.h>

/* Unnamed parameters, blocks and results are numbered in one series, which may skip ahead. */
static void count_name(size_t *next, const struct lexeme *name) {
    struct str digits = name->name;
    size_t number;
    if (name->numbered && str_take_number(&digits, &number))
        *next = number + 1;
}

static size_t count_parameters(struct lexemes parameters) {
    size_t next = 0;
    for (struct lexemes item; lexemes_take_item(&parameters, &item);) {
        if (lexemes_count(item) > 1 && item.end[-1].sigil == '%')
            count_name(&next, item.end - 1);
        else if (!lexemes_are(item, "..."))
            next++;
    }
    return next;
}

bool ir_has_result(struct instruction_parser *parser, struct instruction *instruction) {
    const struct opcode *info = instruction->info;
    if (!info || info->shape != SHAPE_CALL)
        return info && !(info->traits & OPCODE_NO_RESULT);
    if (instruction->state == PARSE_PENDING)
        ir_parse_instruction(parser, instruction);
    /* LLVM 3.6 and earlier wrote the callee's own type, as in `void (i8)*`. */
    return instruction->state == PARSE_DONE &&
           !lexeme_is(lexemes_peek(instruction->type, 0), "void");
}

static struct lexemes implicit_name(struct arena *arena, size_t number) {
    char digits[24];
    size_t len = (size_t)snprintf(digits, sizeof digits, "%%%zu", number);
    struct str text = {arena_copy(arena, digits, len, 1), len};
    struct lexeme name = {.text = text,
                          .name = str_from(text, 1),
                          .kind = TOKEN_NAME,
                          .sigil = '%',
                          .numbered = true,
                          .is_implied = true};
    return lexemes_copy(arena, lexemes_one(&name));
}

void ir_number_results(struct instruction_parser *parser, instruction_vec *instructions,
                       struct lexemes parameters) {
    size_t next = count_parameters(parameters);
    bool opens_block = true;
    for (size_t i = 0; i < instructions->len; i++) {
        struct instruction *instruction = &instructions->items[i];
        if (instruction->label)
            count_name(&next, instruction->label);
        else if (opens_block)
            next++;
        if (lexemes_count(instruction->results) > 0)
            count_name(&next, instruction->results.first);
        else if (ir_has_result(parser, instruction))
            instruction->results = implicit_name(parser->arena, next++);
        opens_block = instruction->info && instruction->info->traits & OPCODE_ENDS_BLOCK;
    }
}
