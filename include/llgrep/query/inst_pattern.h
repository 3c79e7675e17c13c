/* The value of an `inst:` term, compiled. docs/instructions.md describes the language. */
#ifndef LLGREP_QUERY_INST_PATTERN_H
#define LLGREP_QUERY_INST_PATTERN_H

#include "llgrep/lang/instruction.h"
#include "llgrep/query/name_test.h"
#include "llgrep/query/prefilter.h"

enum value_test_kind {
    TEST_ANY,               /* `_`, or left out */
    TEST_ANY_RUN,           /* `...` */
    TEST_VARIABLE,          /* `%a` */
    TEST_CONSTANT_VARIABLE, /* `C1` */
    TEST_NUMBER,
    TEST_INSTRUCTION, /* one in parentheses */
    TEST_LITERAL,     /* a global, or any other constant */
};

struct value_test {
    enum value_test_kind kind;
    struct lexemes written;
    size_t variable; /* an index into the pattern's */
    struct str number;
    const struct inst_test *instruction;
};

struct operand_test {
    enum operand_list list;
    struct lexemes type;
    struct words words;
    struct value_test value, block;
};

struct inst_test {
    size_t index; /* into the pattern's tests */
    struct pattern opcode;
    bool needs_one_use;
    const struct lexeme *physical_result; /* MIR's `$eax =`; or NULL */
    struct lexemes type;
    struct words words;
    const struct operand_test *operands;
    size_t operand_count;
};

struct variable {
    const struct lexeme *name;
    const struct inst_test *step; /* the instruction that it names, or NULL */
};

struct global_test {
    const struct lexeme *name;
    struct name_test test;
};

struct inst_pattern {
    bool for_ir, for_mir;
    /* It asks for a word of a call, which may stand in an attribute group far from the function. */
    bool asks_for_attributes;
    const struct inst_test *root;
    VEC(struct inst_test *) tests;
    VEC(struct variable) variables;
    VEC(struct global_test) globals;
    /* Words that a function must have to match, the rarest first. */
    VEC(struct prefilter *) required;
    struct arena arena; /* for the pattern's text, and all that points into it */
};

/* Returns NULL after setting the problem. */
struct inst_pattern *inst_pattern_compile(struct compiler *compiler);

/* NULL is allowed. */
void inst_pattern_free(struct inst_pattern *pattern);

#endif
