#include "llgrep/cli/hints.h"

#include "llgrep/lint/rules.h"
#include "llgrep/os/diag.h"

#include <unistd.h>

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

void hint_at_path_as_query(const char *operand, enum edit_kind edit) {
    /* A plain word such as `opt` may well be both a directory and a query. */
    struct str word = str_of(operand);
    bool is_regex = str_starts(word, "/") && str_ends(word, "/");
    bool looks_like_path = (str_has_char(word, '/') && !is_regex) || str_is(word, ".") ||
                           file_type_of(word) != LANGUAGE_OTHER;
    if (edit == EDIT_FIX && exists(operand))
        diag_hint("'%s' is taken for the query; to fix the findings there, add --lint=all",
                  operand);
    else if (looks_like_path && exists(operand))
        diag_hint("'%s' is taken for the query, which comes first: llgrep QUERY PATH", operand);
}

static bool looks_like_query(struct str word) {
    size_t colon = str_find_char(word, 0, ':');
    enum field field;
    return str_is_among(word, "AND OR NOT") || char_in(str_peek(word, 0), "%@") ||
           (colon < word.len && field_named(str_upto(word, colon), &field));
}

void hint_at_query_among_paths(const word_vec *paths) {
    if (paths->len > 0 && looks_like_query(str_of(paths->items[0])) && !exists(paths->items[0]))
        diag_hint("'%s' is taken for a PATH; a query is one argument, so put single quotes around "
                  "all of it",
                  paths->items[0]);
}

void hint_at_rules_among_paths(const word_vec *paths) {
    for (size_t i = 0; i < paths->len; i++) {
        struct str first = str_of(paths->items[i]);
        first.len = str_find_char(first, 0, ',');
        if ((str_is(first, "all") || rule_named(first) != RULE_COUNT) && !exists(paths->items[i]))
            diag_hint("to choose rules, write --lint=%s, with the equals sign", paths->items[i]);
    }
}

/* MLIR has a blank before the colon of a type, and a field has none. */
static bool may_have_field(struct str text) {
    for (size_t i = 1; i < text.len; i++)
        if (text.ptr[i] == ':' && text.ptr[i - 1] != ' ')
            return true;
    return false;
}

void hint_at_pasted_code(struct buf *hint, const struct query *query, struct str text) {
    /* Whoever writes a field, a phrase or an operator knows how terms combine. */
    if (hint->len > 0 || query->kind != QUERY_AND || may_have_field(text) ||
        str_has_char(text, '"') || str_contains(text, "AND"))
        return;
    bool has_word = false;
    for (size_t i = 0; i < query->operands.len; i++) {
        const struct query *operand = query->operands.items[i];
        if (operand->kind != QUERY_TERM || operand->value.kind != VALUE_PLAIN)
            return;
        has_word |= operand->field == FIELD_FULL;
    }
    if (has_word)
        buf_printf(hint,
                   "each word is a term of its own, which may match anywhere in a file; for the "
                   "words in a row, write '\"%.*s\"' with both kinds of quotes",
                   STR_ARG(str_trim(text)));
}
