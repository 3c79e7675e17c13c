/* The instructions of one function, or the operations of one part of MLIR, and which of them define
 * and use which values. Operands are parsed, and values tied to their definitions, only when that
 * is asked for. */
#ifndef LLGREP_LANG_BODY_H
#define LLGREP_LANG_BODY_H

#include "llgrep/base/map.h"
#include "llgrep/lang/language.h"
#include "llgrep/lang/mlir/operations.h"

/* An instruction that defines a value. In MIR there may be several. */
struct definition {
    struct instruction *instruction;
    size_t earlier; /* This is the index of the one before it for the same value, or NO_INDEX. */
};

/* An instruction that has the name of a value after its opcode. */
struct user {
    size_t instruction;
    size_t next; /* This is the index of the next user of the same value, or NO_INDEX. */
};

/* Zero is ready for use. Reading again reuses the memory, and invalidates what it held. Only
 * `instructions` and `language` are for reading directly. */
struct body {
    instruction_vec instructions;
    const struct language *language;
    /* If the caller sets this, each `declare` and `define` in a span follows the instructions. */
    bool wants_headers;
    lexeme_vec lexemes;
    struct lexemes parameters;
    bool is_fragment;
    struct arena arena;
    struct instruction_parser parser;
    bool has_definitions, has_uses, has_users;
    VEC(struct definition) definitions;
    struct map last_definitions; /* For each value, this has the index of its last definition. */
    struct map uses;             /* For each value, this has the number of its uses. */
    VEC(struct user) users;
    struct map first_users; /* For each value, this has the index of its first user. */
    struct buf key;
    struct mlir_operations mlir;
};

/* Reads a function of a language that has `function_parts`. */
void body_read_function(struct body *body, struct str text, const struct function *function);

/* Reads bare instructions: the body of a machine function, a fragment of IR, or a part of MLIR. */
void body_read_span(struct body *body, struct str text, struct span span,
                    enum language_id language);

/* Reads only these statements of a function in IR, which ir/excerpt.h has found. Returns false if
 * they may not read as they do in the whole: a bracket is left open, or a result has no name. */
bool body_read_excerpts(struct body *body, struct str text, const span_vec *excerpts);

/* Reads a part of MLIR, but leaves each of its `instructions` empty until `body_at` is called. */
void body_read_lazily(struct body *body, struct str text, struct span span);

/* Reads the `declare` or the header of the `define` that `span` starts with, as one instruction. */
void body_read_header(struct body *body, struct str text, struct span span);

struct instruction *body_at(struct body *body, size_t index);

/* The `instruction_name` of an instruction, which may still be empty. */
static inline struct str body_name_at(const struct body *body, size_t index) {
    return body->language->has_regions ? mlir_full_name(&body->mlir, index)
                                       : instruction_name(&body->instructions.items[index]);
}

static inline size_t body_index_of(const struct body *body, const struct instruction *instruction) {
    return (size_t)(instruction - body->instructions.items);
}

/* The indexes of the instructions that stand in the same function as `instruction`. */
struct range body_neighbours(struct body *body, const struct instruction *instruction);

/* Reads IR that has no instructions, such as a header, and returns its lexemes. */
struct lexemes body_read_lexemes(struct body *body, struct str text, struct span span);

/* Parses the instruction unless that has been done, and says whether it could be. */
bool body_parse(struct body *body, struct instruction *instruction);

/* Gives unnamed results their numbers. Asking for definitions or uses does so too. */
void body_number_values(struct body *body);

/* A definition of the value that `operand` uses, or NULL. `body_earlier` leads to the others. */
const struct definition *body_definition(struct body *body, const struct operand *operand);
const struct definition *body_earlier(const struct body *body, const struct definition *definition);

/* How many operands use the results of `instruction`. A reference from debug information does not
 * count. */
size_t body_use_count(struct body *body, const struct instruction *instruction);

/* How many operands use the value that has this name. */
size_t body_uses_of(struct body *body, const struct lexeme *name);

/* Whether two names in the body are the same value. In MLIR, regions may reuse a name. */
bool body_same_value(struct body *body, const struct lexeme *a, const struct lexeme *b);

/* The index in `users` of the first instruction that has the value `name` after its
 * opcode, or NO_INDEX. Nothing is parsed for this, so the name need not be an operand. */
size_t body_first_user(struct body *body, const struct lexeme *name);

void body_free(struct body *body);

#endif
