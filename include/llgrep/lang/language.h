/* All that differs between the languages whose structure llgrep knows. A language is a folder
 * beside this file and a row in the table; code elsewhere asks the row. */
#ifndef LLGREP_LANG_LANGUAGE_H
#define LLGREP_LANG_LANGUAGE_H

#include "llgrep/lang/instruction.h"
#include "llgrep/lang/outline.h"

struct language {
    const char *name; /* Messages call it this. */

    /* Adds the sections of `text` from `start` on, of which there is at least one. */
    void (*lay_out)(struct layout *layout, struct str text, size_t start, size_t module);
    /* Adds the names and the functions of one section. */
    void (*outline)(struct outline *outline, struct str text, const struct section *section,
                    enum outline_detail detail);

    /* The lexicon of its instructions, and the lexicon of the instructions that a check expects. */
    enum lexicon code_lexicon, checked_lexicon;
    /* Finds the parts of a function whose body starts at `body_start`. It is NULL if each section
     * of code is one body already. */
    struct function_parts (*function_parts)(struct lexemes function, const char *body_start);
    /* Adds the instructions of a function's body, each with its head parsed. */
    void (*split)(instruction_vec *instructions, struct lexemes body);
    /* Finds the results and the opcode of the instruction that `run` starts with, if it is one. */
    bool (*parse_head)(struct instruction *instruction, struct lexemes run);
    /* Takes the rest of an instruction apart. */
    void (*parse)(struct instruction_parser *parser, struct instruction *instruction);
    /* Names the results of a function that have no name in the text. It may be NULL. */
    void (*number_results)(struct instruction_parser *parser, instruction_vec *instructions,
                           struct lexemes parameters);
    /* Whether a word is spelled like an opcode of this language, and of no other. It is NULL for
     * IR, whose opcodes are all listed in ir/opcodes.h. */
    bool (*spells_opcode)(struct str word);
    /* Says which operands of a parsed instruction may change places. */
    struct swap (*swap)(const struct instruction *instruction);
    /* The opcodes that start with this are debug information, and use no value. It may be NULL. */
    const char *debug_prefix;
    /* A value's type is written where it is defined, and seldom where it is used. */
    bool has_types_at_definitions;
    /* Its instructions nest, so a body is read by mlir/operations.h and not by `split`. */
    bool has_regions;
};

/* The table is indexed by enum language_id. LANGUAGE_OTHER has no function but `lay_out`. */
extern const struct language languages[LANGUAGE_COUNT];

#endif
