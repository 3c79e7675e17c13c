/* The value of an `inst:` term, compiled. docs/instructions.md describes the language. */
#ifndef LLGREP_QUERY_INST_PATTERN_H
#define LLGREP_QUERY_INST_PATTERN_H

#include "llgrep/query/inst/tree.h"
#include "llgrep/query/name_test.h"
#include "llgrep/query/prefilter.h"

/* A global that a TEST_LITERAL names. */
struct global_test {
    const struct lexeme *name;
    struct name_test test;
    /* `@llvm.abs.*` also matches `llvm.abs`, which this then is. Otherwise it is empty. */
    struct str intrinsic;
};

struct inst_pattern {
    unsigned languages; /* This has a bit for each language that the pattern may match. */
    bool widens_walk;   /* It names an operation of MLIR, so a walk takes `.mlir` files too. */
    bool sees_instructions, sees_declarations, sees_definitions; /* The root may be one of those. */
    bool is_bare; /* It is an opcode without quotes, or only alternatives of opcodes. */
    bool has_pick;
    bool picks_arguments; /* It picks the `4` of `align 4`, and not the whole word. */
    /* It asks for a word of a call, which may stand in an attribute group far from the function. */
    bool asks_for_attributes;
    struct test steps;       /* Each step is a part of this. */
    const struct test *root; /* This is the last step. */
    struct test after; /* Its parts follow the root: the free steps, the condition and TEST_END. */
    size_t memo_count; /* It has so many of TEST_WITHIN. */
    variable_vec variables;
    VEC(struct global_test) globals;
    /* A function must have these words to match. The rarest comes first. */
    VEC(struct prefilter *) required;
    /* If no instruction matters but those with its own opcodes, this finds them. Otherwise it is
     * open. */
    struct prefilter opcodes;
    struct arena arena; /* This holds the pattern's text, and all that points into it. */
};

/* NULL is allowed. */
void inst_pattern_free(struct inst_pattern *pattern);

#endif
