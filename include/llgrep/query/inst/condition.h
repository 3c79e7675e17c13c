/* The condition after `WHERE` in an `inst:` pattern, parsed. docs/conditions.md describes it. */
#ifndef LLGREP_QUERY_INST_CONDITION_H
#define LLGREP_QUERY_INST_CONDITION_H

#include "llgrep/base/wide.h"
#include "llgrep/query/compiler.h"
#include "llgrep/query/inst/tree.h"

/* The order matters, because a range of kinds is tested to tell a family such as the
 * comparisons. */
enum condition_kind {
    CONDITION_LITERAL,
    CONDITION_VARIABLE,
    CONDITION_WIDTH, /* WIDTH and USES have a variable too. */
    CONDITION_USES,

    /* These have a left operand only. */
    CONDITION_NOT,
    CONDITION_NEGATE,
    CONDITION_COMPLEMENT,
    CONDITION_POW2,
    CONDITION_CTPOP,
    CONDITION_CTLZ,
    CONDITION_CTTZ,

    CONDITION_OR,
    CONDITION_AND,
    CONDITION_EQUAL,
    CONDITION_UNEQUAL,
    CONDITION_LESS,
    CONDITION_AT_MOST,
    CONDITION_GREATER,
    CONDITION_AT_LEAST,
    CONDITION_SHIFT_LEFT,
    CONDITION_SHIFT_RIGHT,
    CONDITION_BIT_OR,
    CONDITION_BIT_XOR,
    CONDITION_BIT_AND,
    CONDITION_ADD,
    CONDITION_SUBTRACT,
    CONDITION_MULTIPLY,
    CONDITION_DIVIDE,
    CONDITION_REMAINDER,
};

struct condition {
    enum condition_kind kind;
    bool is_unsigned; /* Its operator starts with `u`. */
    const struct condition *left, *right;
    /* The index of a variable of the pattern. */
    size_t variable;
    struct str text; /* A literal as it is written. `value` is its number. */
    struct wide value;
};

/* The offset of the word WHERE in a pattern, or the length. */
size_t condition_find(struct str pattern);

/* Parses the compiler's value from `offset` on, where WHERE stands. `pattern` is the copy of the
 * value that the variables point into. This moves the `last_place` of each variable that the
 * condition names. Returns NULL after setting the problem. */
const struct condition *condition_parse(const struct compiler *compiler, struct str pattern,
                                        size_t offset, variable_vec *variables,
                                        struct arena *arena);

#endif
