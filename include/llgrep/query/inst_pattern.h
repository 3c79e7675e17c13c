/* The value of an `inst:` term, compiled. docs/instructions.md describes the language. */
#ifndef LLGREP_QUERY_INST_PATTERN_H
#define LLGREP_QUERY_INST_PATTERN_H

#include "llgrep/query/inst_tree.h"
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
    /* It asks for a word of a call, which may stand in an attribute group far from the function. */
    bool asks_for_attributes;
    struct test steps;       /* Each step is a part of this. */
    const struct test *root; /* This is the last step. */
    variable_vec variables;
    VEC(struct global_test) globals;
    /* A function must have these words to match. The rarest comes first. */
    VEC(struct prefilter *) required;
    struct arena arena; /* This holds the pattern's text, and all that points into it. */
};

/* Returns NULL after setting the problem. */
struct inst_pattern *inst_pattern_compile(struct compiler *compiler);

/* NULL is allowed. */
void inst_pattern_free(struct inst_pattern *pattern);

#endif
