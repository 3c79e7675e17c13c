/* What the files that compile an `inst:` pattern share. read.c lexes the pattern, and compile.c
 * hands each of its steps to step.c. A function here that returns false or NULL has set the
 * problem. */
#ifndef LLGREP_QUERY_INST_BUILDER_H
#define LLGREP_QUERY_INST_BUILDER_H

#include "llgrep/lang/language.h"
#include "llgrep/query/inst/marks.h"
#include "llgrep/query/inst/pattern.h"

struct builder {
    struct inst_pattern *pattern;
    struct compiler *compiler;
    struct str text;                 /* A copy of the value, with a letter for each wildcard. */
    size_t where;                    /* The offset of `WHERE` in that text, or its length. */
    const struct language *language; /* The language that the pattern is written in. */
    VEC(struct lexemes) steps;       /* The lexemes of each step, without their marks. */
    struct inst_marks marks;
    struct instruction_parser parser;
    size_t test_count;
    /* The number of `NOT`s and `|`s around the part that is being compiled. Unless it is 0, a match
     * need not have that part. */
    size_t optional_depth;
    bool is_after_in; /* The next opcode follows `IN`, without parentheses. */
};

/* builder.c */

static inline bool builder_is_in(const struct builder *builder, enum language_id language) {
    return builder->language == &languages[language];
}

/* Given some of the builder's text, returns the same bytes of the query, with their wildcards. */
struct str builder_typed(const struct builder *builder, struct str text);

/* Sets the problem. `place` points into the builder's text. */
bool builder_fail(const struct builder *builder, const char *place, const char *message);

/* Sets the problem at the start of `written`. */
bool builder_fail_at(const struct builder *builder, struct lexemes written, const char *message);

/* Adds a test as the last part of `parent`. */
struct test *builder_add(struct builder *builder, struct test *parent, enum test_kind kind,
                         struct lexemes written);

/* Fails at `written` if alternatives have made the tree too large. */
bool builder_has_room(const struct builder *builder, struct lexemes written);

/* Adds a TEST_INSTRUCTION and its variable. Its first part is a TEST_OPCODE that accepts any opcode
 * until the caller adds some. */
struct test *builder_add_instruction(struct builder *builder, struct test *parent,
                                     struct lexemes written);

/* The index of the variable with that name, which is added if it is new. */
size_t builder_variable(struct builder *builder, const struct lexeme *name);

/* Makes `variable` take the result of `instruction`. A step that a later one uses does not need
 * this, because its variable has a value before the step is matched. */
void builder_bind_result(struct builder *builder, struct test *instruction, size_t variable);

/* Adds a TEST_PICK. Fails if the part that is being compiled is optional. */
bool builder_add_pick(struct builder *builder, struct test *parent, enum pick_kind picked,
                      struct lexemes written);

/* One word, type or value of an instruction, which may have marks. */
struct inst_part {
    enum pick_kind kind;
    struct lexemes written;
    /* Adds the tests for one alternative, which has no mark of its own. */
    bool (*compile)(struct builder *builder, struct test *parent, const struct inst_part *part);
    const struct instruction *instruction;
    const struct operand *operand; /* The operand or detail that it belongs to, or NULL. */
};

/* Compiles a part with its `NOT`, its alternatives and its `pick`. */
bool builder_add_part(struct builder *builder, struct test *parent, struct inst_part part);

/* read.c */

/* Lexes the value, which is a phrase, and sets `text`, `where`, `language`, `steps` and `marks`. */
bool builder_read(struct builder *builder);

/* step.c */

/* Compiles one instruction, with the instructions that are nested in it. */
struct test *builder_add_step(struct builder *builder, struct test *parent, struct lexemes run);

/* opcode.c */

/* Makes `word`, which lies in the query, an alternative of a TEST_OPCODE. The languages that may
 * have such an opcode are added to the set `possible`. */
bool builder_add_opcode(struct builder *builder, struct test *opcode, struct str word,
                        unsigned *possible);

/* Makes the term's value, which is a regex, the one alternative of a TEST_OPCODE. */
bool builder_add_opcode_regex(struct builder *builder, struct test *opcode);

/* operands.c */

/* Parses and compiles all that follows the opcode. Only the head of `instruction` is parsed yet. */
bool builder_add_rest(struct builder *builder, struct test *test, struct instruction instruction,
                      bool may_be_call);

/* literal.c */

/* Adds the tests for a value that is a number, `C1`, a global or another constant. */
bool builder_add_literal(struct builder *builder, struct test *parent, struct lexemes written);

/* Adds the test that an operation of MLIR has such a value as an attribute. `key` is the name that
 * the attribute must have, and may be empty. */
bool builder_add_literal_detail(struct builder *builder, struct test *parent, struct words key,
                                struct lexemes written);

/* Adds the tests for a keyword, a literal, a symbol or a type that an operation of MLIR writes. */
bool builder_add_detail(struct builder *builder, struct test *parent, const struct operand *detail);

#endif
