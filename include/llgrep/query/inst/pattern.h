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
    /* For `@llvm.abs.*` this is `llvm.abs`, which matches too. For other globals it is empty. */
    struct str intrinsic;
};

struct inst_pattern {
    unsigned languages; /* The set of languages in which it may match. */
    bool widens_walk;   /* It names an operation of MLIR, so a walk takes `.mlir` files too. */
    /* These say whether the root may be an instruction, a `declare` or a `define`. */
    bool sees_instructions, sees_declarations, sees_definitions;
    bool is_bare; /* It is an opcode without quotes, or only alternatives of opcodes. */
    bool has_pick;
    bool picks_arguments; /* It picks the `4` of `align 4`, and not the whole word. */
    /* It asks for a word of a call, which may stand in an attribute group far from the function. */
    bool asks_for_attributes;
    struct test steps;       /* The steps are the parts of this. */
    const struct test *root; /* This is the last step. */
    /* Its parts are tested after the root: the free steps, the condition and TEST_END. */
    struct test after;
    size_t memo_count; /* The number of its TEST_WITHINs. */
    variable_vec variables;
    VEC(struct global_test) globals;
    /* A function must have these words to match. The rarest comes first. */
    VEC(struct prefilter *) required;
    /* If the pattern looks only at instructions with certain opcodes, this finds those opcodes.
     * Otherwise it is open. */
    struct prefilter opcodes;
    struct arena arena; /* This holds the pattern's text, and all that points into it. */
};

/* NULL is allowed. */
void inst_pattern_free(struct inst_pattern *pattern);

#endif
