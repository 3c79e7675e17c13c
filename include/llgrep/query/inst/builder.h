/* What the files that compile an `inst:` pattern share. Each function here that returns a bool
 * returns false after it has set the problem. */
#ifndef LLGREP_QUERY_INST_BUILDER_H
#define LLGREP_QUERY_INST_BUILDER_H

#include "llgrep/lang/language.h"
#include "llgrep/query/inst/marks.h"
#include "llgrep/query/inst/pattern.h"

struct builder {
    struct inst_pattern *pattern;
    struct compiler *compiler;
    struct str text;                 /* This is the value, with a letter for each wildcard. */
    size_t where;                    /* The steps end at this offset, and the condition starts. */
    const struct language *language; /* The pattern is written in this. */
    VEC(struct lexemes) steps;       /* These are without their marks. */
    struct inst_marks marks;
    struct instruction_parser parser;
    size_t test_count;
    /* What is being compiled stands under so many `NOT`s and `|`s, and need not be in a match. */
    size_t optional_depth;
    bool is_after_in; /* The next opcode follows `IN`, without parentheses. */
};

/* The same bytes in the query, as they were typed. */
struct str builder_typed(const struct builder *builder, struct str text);

/* Sets the problem. `place` points into the builder's text. */
bool builder_fail(const struct builder *builder, const char *place, const char *message);

/* Adds a test as the last part of `parent`. */
struct test *builder_add(struct builder *builder, struct test *parent, enum test_kind kind,
                         struct lexemes written);

/* Fails at `written` if alternatives have made the tree too large. */
bool builder_has_room(const struct builder *builder, struct lexemes written);

/* Adds a TEST_INSTRUCTION, with its variable and its TEST_OPCODE, which takes any opcode so far. */
struct test *builder_add_instruction(struct builder *builder, struct test *parent,
                                     struct lexemes written);

/* The index of the variable that `name` mentions, which is added if it is new. */
size_t builder_variable(struct builder *builder, const struct lexeme *name);

/* Adds a TEST_PICK, unless the part that is being compiled is optional. */
bool builder_add_pick(struct builder *builder, struct test *parent, enum pick_kind picked,
                      struct lexemes written);

/* One word, type or value of an instruction, which may have marks. */
struct inst_part {
    enum pick_kind kind;
    struct lexemes written;
    /* Adds the tests for one alternative, which has no mark of its own. */
    bool (*compile)(struct builder *builder, struct test *parent, const struct inst_part *part);
    const struct instruction *instruction;
    const struct operand
        *operand; /* The part belongs to this operand or detail, unless it is NULL. */
};

/* Compiles a part with its `NOT`, its alternatives and its `pick`. */
bool builder_add_part(struct builder *builder, struct test *parent, struct inst_part part);

/* Sets `text`, `where`, `language`, `steps` and `marks` from a phrase. It is in read.c. */
bool builder_read(struct builder *builder);

/* Makes `word`, which lies in the query, an alternative of a TEST_OPCODE. `possible` gains the
 * languages that may have such an opcode. These two are in opcode.c. */
bool builder_add_opcode(struct builder *builder, struct test *opcode, struct str word,
                        unsigned *possible);

/* The same for the value, which is a regex. */
bool builder_add_opcode_regex(struct builder *builder, struct test *opcode);

/* Adds the tests for a value that is no instruction and no variable of IR: a number, `C1`, a global
 * or another constant. These two are in literal.c. */
bool builder_add_literal(struct builder *builder, struct test *parent, struct lexemes written);

/* Adds the tests for a keyword, a literal, a symbol or a type that an operation of MLIR writes. */
bool builder_add_detail(struct builder *builder, struct test *parent, const struct operand *detail);

/* Compiles one instruction, with those that it holds. Returns NULL after setting the problem. It is
 * in step.c. */
struct test *builder_add_step(struct builder *builder, struct test *parent, struct lexemes run);

/* Makes an instruction bind its own name, which it does not do if a later step uses it. */
void builder_bind_result(struct builder *builder, struct test *instruction, size_t variable);

#endif
