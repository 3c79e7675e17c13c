/* The instructions of one function, and which of them define and use which values.
 * Operands are parsed, and values tied to their definitions, only when that is asked for. */
#ifndef LLGREP_LANG_BODY_H
#define LLGREP_LANG_BODY_H

#include "llgrep/base/map.h"
#include "llgrep/lang/language.h"

/* An instruction that defines a value. In MIR there may be several. */
struct definition {
    struct instruction *instruction;
    size_t earlier; /* This is the index of the one before it for the same value, or NO_INDEX. */
};

/* Zero is ready for use. Reading again reuses the memory, and ends the life of all in it. Only
 * `instructions` and `language` are for reading directly. */
struct body {
    instruction_vec instructions;
    const struct language *language;
    lexeme_vec lexemes;
    struct lexemes parameters;
    bool is_fragment;
    struct arena arena;
    struct instruction_parser parser;
    bool has_definitions, has_uses;
    VEC(struct definition) definitions;
    struct map last_definitions; /* For each value, this has the index of its last definition. */
    struct map uses;             /* For each value, this has the number of its uses. */
    struct buf key;
};

/* Reads a function of a language that has `function_parts`. */
void body_read_function(struct body *body, struct str text, const struct function *function);

/* Reads bare instructions: the body of a machine function, or a fragment of IR. */
void body_read_span(struct body *body, struct str text, struct span span,
                    enum language_id language);

/* Reads IR that has no instructions, such as a header, and returns its lexemes. */
struct lexemes body_read_lexemes(struct body *body, struct str text, struct span span);

/* Parses the instruction unless that has been done, and says whether it could be. */
bool body_parse(struct body *body, struct instruction *instruction);

/* Gives unnamed results their numbers. Asking for definitions or uses does so too. */
void body_number_values(struct body *body);

/* A definition of the value that `operand` uses, or NULL. `body_earlier` leads to the others. */
const struct definition *body_definition(struct body *body, const struct operand *operand);
const struct definition *body_earlier(const struct body *body, const struct definition *definition);

/* How many operands use the results of `instruction`. Debug information is no use. */
size_t body_use_count(struct body *body, const struct instruction *instruction);

void body_free(struct body *body);

#endif
