#include "llgrep/query/query.h"

struct query *query_make(enum query_kind kind, struct query *operand) {
    struct query *query = mem_alloc(1, sizeof *query);
    query->kind = kind;
    if (operand)
        VEC_PUSH(&query->operands, operand);
    return query;
}

struct query *query_join(enum query_kind kind, struct query *left, struct query *right) {
    if (!left)
        return right;
    struct query *joined = left->kind == kind ? left : query_make(kind, left);
    if (right->kind != kind) {
        VEC_PUSH(&joined->operands, right);
        return joined;
    }
    for (size_t i = 0; i < right->operands.len; i++)
        VEC_PUSH(&joined->operands, right->operands.items[i]);
    right->operands.len = 0;
    query_free(right);
    return joined;
}

static bool needs_parentheses(enum query_kind outer, enum query_kind inner) {
    return (inner == QUERY_OR && outer == QUERY_AND) ||
           ((inner == QUERY_OR || inner == QUERY_AND) && outer == QUERY_NOT);
}

void query_print(struct buf *out, const struct query *query) {
    static const struct {
        const char *before, *between, *after;
    } spellings[] = {
        [QUERY_TERM] = {"", "", ""},       [QUERY_OR] = {"", " OR ", ""},
        [QUERY_AND] = {"", " ", ""},       [QUERY_NOT] = {"NOT ", "", ""},
        [QUERY_HAS] = {"has(", "", ")"},   [QUERY_FUNC] = {"func(", "", ")"},
        [QUERY_LINE] = {"line(", "", ")"}, [QUERY_DUMP] = {"dump(", "", ")"},
    };
    if (query->kind == QUERY_TERM) {
        buf_printf(out, "%s:", fields[query->field].name);
        value_print(out, &query->value);
        return;
    }
    for (size_t i = 0; i < query->operands.len; i++) {
        const struct query *operand = query->operands.items[i];
        bool enclosed = needs_parentheses(query->kind, operand->kind);
        buf_add_string(out,
                       i == 0 ? spellings[query->kind].before : spellings[query->kind].between);
        buf_add_string(out, enclosed ? "(" : "");
        query_print(out, operand);
        buf_add_string(out, enclosed ? ")" : "");
    }
    buf_add_string(out, spellings[query->kind].after);
}

void query_free(struct query *query) {
    if (!query)
        return;
    for (size_t i = 0; i < query->operands.len; i++)
        query_free(query->operands.items[i]);
    free(query->operands.items);
    free(query);
}
