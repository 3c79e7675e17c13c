#include "llgrep/query/merge.h"

/* Whether the pattern is exactly a sigil followed by name characters. */
static bool is_plain(const struct pattern *pattern) {
    return pattern->is_exact &&
           str_skip(buf_str(&pattern->exact), 1, CHAR_NAME) == pattern->exact.len;
}

/* The value's one token, or NULL. */
static struct token_test *only_token(const struct term *term) {
    return term->tokens.whole.len == 1 && term->tokens.split.len == 0 ? &term->tokens.whole.items[0]
                                                                      : NULL;
}

static bool is_plain_global(const struct name_test *test) {
    return test->sigil == '@' && test->numbering != NUMBERED &&
           !(test->pattern.flags & PATTERN_CASELESS) &&
           str_all(buf_str(&test->pattern.exact), CHAR_NAME);
}

/* Packs all that two name tests must have in common into one number. */
static size_t name_class(const struct name_test *test) {
    return (size_t)test->sigil << 4 | (size_t)test->numbering << 2 |
           (is_plain_global(test) ? 2U : 0U) |
           (test->tries_compound && test->sigil != '@' ? 1U : 0U);
}

bool merge_class(const struct term *term, size_t *class) {
    const struct token_test *token = only_token(term);
    *class = (size_t)term->field << 16;
    if (prefilter_is_open(&term->prefilter))
        return false;
    if (fields[term->field].meaning == MEANS_NAME) {
        *class |= name_class(&term->name);
        return term->name.pattern.is_exact;
    }
    if (token && token->is_name) {
        *class |= name_class(&token->name);
        return is_plain(&token->spelling) && token->name.pattern.is_exact;
    }
    /* Outside IR, `a.b` is several tokens. A set with both `a` and `a.b` would then find only the
     * longer, so only simple words are merged. */
    return token ? token->spelling.is_exact && str_all(buf_str(&token->spelling.exact), CHAR_WORD)
                 : term->longest > 0;
}

void merge_terms(struct term *term, const struct term *other) {
    struct token_test *token = only_token(term);
    prefilter_absorb(&term->prefilter, &other->prefilter);
    if (token) {
        pattern_absorb(&token->spelling, &only_token(other)->spelling);
        if (token->is_name)
            pattern_absorb(&token->name.pattern, &only_token(other)->name.pattern);
    } else if (term->longest > 0) {
        pattern_absorb(&term->pattern, &other->pattern);
        term->longest = MAX(term->longest, other->longest);
        alphabet_add(&term->initials, buf_str(&other->initials));
    } else {
        pattern_absorb(&term->name.pattern, &other->name.pattern);
    }
    const struct name_test *name = token ? &token->name : &term->name;
    if (is_plain_global(name))
        term->prefilter.globals = name->pattern.set;
}
