#include "llgrep/lint/heads.h"
#include "llgrep/lint/misspellings.h"
#include "llgrep/lint/rules.h"

/* Whether `word` is a live prefix with more after a dash, as GCN-OLD is beside GCN. */
static bool extends_live_prefix(const struct prefixes *prefixes, struct str word) {
    size_t dash = str_find_char(word, 0, '-');
    return dash < word.len && !str_has_lower_case(str_from(word, dash)) &&
           map_value(&prefixes->uses, str_upto(word, dash)) & PREFIX_CHECKS;
}

/* Words that head a remark, or a setting of some tool. Either may have a regex or a variable. */
#define HEADINGS                                                                                   \
    "IMPORTANT NB CAUTION ATTENTION HACK EXAMPLE REASON UTC_ARGS REQUIRES-ANY "                    \
    "ADDITIONAL_COMPILE_FLAGS"

/* Whether `pattern` has FileCheck's syntax. A sentence that only mentions a variable does not
 * count: `the value [[A]] must stay`. */
static bool looks_like_pattern(struct linter *linter, struct str pattern) {
    if (!has_filecheck_syntax(linter, pattern))
        return false;
    for (size_t i = 0; i < linter->parts.len; i++)
        if (linter->parts.items[i].kind != PART_TEXT && linter->parts.items[i].kind != PART_USE)
            return true;
    return !is_sentence(pattern);
}

/* A word and a colon may be prose, as `X64:` and `Expected:` can be. */
static bool is_shown_as_prefix(struct linter *linter, const struct prefixes *prefixes,
                               struct str word, struct str pattern) {
    return map_get(linter_shown(linter), word) || extends_live_prefix(prefixes, word) ||
           (str_starts(word, "CHECK") && !str_starts(word, "CHECKING")) ||
           (!str_has_lower_case(word) && char_is(word.ptr[0], CHAR_LETTER) &&
            looks_like_pattern(linter, pattern) && !str_is_among(word, HEADINGS));
}

void lint_dead_prefixes(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (!prefixes->certain || linter_is_input(linter))
        return;
    const head_vec *heads = linter_heads(linter);
    for (size_t i = 0; i < heads->len; i++) {
        const struct head *head = &heads->items[i];
        struct span rest = {head->word.start, head->line_end};
        struct directive found;
        if (!char_in(str_peek(linter->text, head->word.end), ":{") ||
            !filecheck_next(prefixes, linter->text, &rest, &found) ||
            found.prefix.start != head->word.start)
            continue;
        struct str prefix = str_at(linter->text, found.prefix);
        struct str pattern = str_slice(linter->text, found.pattern, head->line_end);
        if ((found.state != DIRECTIVE_DEAD &&
             !is_shown_as_prefix(linter, prefixes, prefix, pattern)) ||
            is_remark(prefix) || lit_is_keyword(prefix) || !head_is_placed(linter, head) ||
            linter_spelled_heads(linter)->items[i].misspelling)
            continue;
        const char *cause = "no FileCheck command enables";
        if (prefixes->checkers.len == 0)
            cause = "no RUN line runs FileCheck with";
        else if (map_value(&prefixes->uses, prefix) & PREFIX_ELSEWHERE)
            cause = "FileCheck reads another file for";
        linter_report(linter, RULE_DEAD_PREFIX, found.prefix,
                      "%s the prefix '%.*s', so the line checks nothing", cause, STR_ARG(prefix));
    }
}
