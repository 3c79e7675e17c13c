/* A query as a tree. It borrows the text that it was parsed from. */
#ifndef LLGREP_QUERY_QUERY_H
#define LLGREP_QUERY_QUERY_H

#include "llgrep/base/mem.h"
#include "llgrep/query/value.h"

enum query_kind {
    QUERY_TERM,
    QUERY_OR,  /* It has two or more operands, and none is an OR. */
    QUERY_AND, /* It has two or more operands, and none is an AND. */
    QUERY_NOT, /* This and the following kinds have one operand. */
    QUERY_HAS,
    QUERY_FUNC,
    QUERY_LINE,
    QUERY_DUMP,
};

/* Whether it evaluates its operand once for each function, line or dump. */
static inline bool is_scope(enum query_kind kind) {
    return kind == QUERY_FUNC || kind == QUERY_LINE || kind == QUERY_DUMP;
}

struct query {
    enum query_kind kind;
    VEC(struct query *) operands;
    enum field field; /* Only a term has a field and a value. */
    struct value value;
};

/* A new node over `operand`, which it takes over. NULL gives a node without operands. */
struct query *query_make(enum query_kind kind, struct query *operand);

/* `left AND right` or `left OR right`, taking over both. `left` may be NULL. */
struct query *query_join(enum query_kind kind, struct query *left, struct query *right);

/* Adds the normal form: fields spelled out, single spaces, no AND, no needless parentheses. */
void query_print(struct buf *out, const struct query *query);

/* NULL is allowed. */
void query_free(struct query *query);

#endif
