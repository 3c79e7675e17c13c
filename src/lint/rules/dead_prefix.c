#include "llgrep/lint/heads.h"
#include "llgrep/lint/misspellings.h"
#include "llgrep/lint/prose.h"
#include "llgrep/lint/rules/all.h"
#include "llgrep/lint/spelling.h"

enum {
    MOST_SIBLINGS = 256 /* A word is compared with this many of the prefixes. */
};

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

/* Whether two words differ only in their numbers, as GFX11 and GFX9, or RV32I and RV64I, do. */
static bool differ_in_numbers(struct str a, struct str b) {
    bool has_number = false;
    while (a.len > 0 && b.len > 0) {
        size_t digits = str_skip(a, 0, CHAR_DIGIT);
        size_t its_digits = str_skip(b, 0, CHAR_DIGIT);
        if (digits > 0 ? its_digits == 0 : a.ptr[0] != b.ptr[0])
            return false;
        has_number |= digits > 0;
        a = str_from(a, MAX(digits, 1));
        b = str_from(b, MAX(its_digits, 1));
    }
    return has_number && a.len == b.len;
}

static bool has_live_sibling(const struct prefixes *prefixes, struct str word) {
    for (size_t i = 0; i < MIN(prefixes->uses.entries.len, MOST_SIBLINGS); i++)
        if (prefix_use(prefixes, i) & PREFIX_CHECKS && char_is(word.ptr[0], CHAR_LETTER) &&
            differ_in_numbers(word, map_key(&prefixes->uses, i)))
            return true;
    return false;
}

/* Whether `word` has a mark that switches its line off, as XCHECK and DONT-CHECK have. */
static bool is_off_on_purpose(const struct prefixes *prefixes, struct str word) {
    if (char_in(word.ptr[0], "-_") || str_contains(word, "FIXME") ||
        str_contains(word, "DISABLED") || str_contains(word, "DONT"))
        return true;
    for (size_t i = 0; i < MIN(prefixes->uses.entries.len, MOST_SIBLINGS); i++) {
        struct str rival = map_key(&prefixes->uses, i);
        if (word.len - rival.len <= 2 && prefix_use(prefixes, i) & PREFIX_CHECKS &&
            str_distance(word, rival) == MAX(word.len - rival.len, 1) &&
            is_switched_off(word, rival))
            return true;
    }
    return false;
}

/* Whether a substitution may complete some prefix to `word`, as `CHECK-%os` to CHECK-linux. */
static bool may_be_substituted(const struct prefixes *prefixes, struct str word) {
    for (size_t i = 0; i < prefixes->partial.entries.len; i++) {
        struct str partial = map_key(&prefixes->partial, i);
        if (i == MOST_SIBLINGS ||
            str_starts_str(word, str_upto(partial, str_skip(partial, 0, CHAR_PREFIX))))
            return true;
    }
    return false;
}

static struct str first_word(struct str text) {
    text = str_trim(text);
    return str_upto(text, find_either(text, 0, ' ', '\t'));
}

/* A prefix is in capitals. So are a heading such as `TEST1:`, and a prefix that an X has switched
 * off. In Rust, the revisions that serve as prefixes are in small letters. */
static bool is_spelled_as_prefix(const struct prefixes *prefixes, const struct head *head,
                                 struct str word) {
    if (prefixes->rust_headers.len > 0 && !str_has_upper_case(word))
        return head->above || head->below;
    return str_has_upper_case(word) && !str_has_lower_case(word) && !str_starts(word, "TEST") &&
           !(word.ptr[0] == 'X' && char_is(str_peek(word, 1), CHAR_LETTER)) &&
           !str_is_among(word, HEADINGS);
}

/* Whether a live directive nearby has the same comment marker and the same first word of its
 * pattern, as `LINUX: define void @f` has beside `NACL: define i32 @f`. */
static bool resembles_live_check(struct linter *linter, const struct head *head,
                                 struct str pattern) {
    enum {
        REACH = 8 /* This many directives are compared on each side. */
    };
    struct str text = linter->text;
    struct str marker = str_trim(str_slice(text, head->line_start, head->word.start));
    const directive_vec *directives = document_directives(linter->document);
    size_t next = linter_directives_in(linter, head->word).end;
    for (size_t i = next - MIN(next, REACH); i < MIN(next + REACH, directives->len); i++) {
        const struct live_directive *live = &directives->items[i];
        if (str_equal(first_word(pattern), first_word(str_at(text, live->pattern))) &&
            str_equal(marker, str_trim(str_slice(text, live->line.start, live->prefix.start))))
            return true;
    }
    return false;
}

/* A word with a colon may be prose, as `Expected:` is. So something else must show it to be a
 * prefix. */
static bool is_shown_as_prefix(struct linter *linter, const struct head *head, struct str word,
                               struct str pattern) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    return map_get(linter_shown_prefixes(linter), word) || extends_live_prefix(prefixes, word) ||
           (str_starts(word, "CHECK") && !str_starts(word, "CHECKING")) ||
           (!str_has_lower_case(word) && char_is(word.ptr[0], CHAR_LETTER) &&
            looks_like_pattern(linter, pattern) && !str_is_among(word, HEADINGS)) ||
           (!linter->is_frozen && str_trim(pattern).len > 0 &&
            (has_live_sibling(prefixes, word) || (is_spelled_as_prefix(prefixes, head, word) &&
                                                  resembles_live_check(linter, head, pattern))) &&
            !is_sentence(pattern));
}

/* Whether the head at `index` is a directive that no command enables. If so, gives its prefix. */
static bool is_dead(struct linter *linter, size_t index, struct span *span) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    const struct head *head = &linter_heads(linter)->items[index];
    struct span rest = {head->word.start, head->line_end};
    struct directive found;
    if (!char_in(str_peek(linter->text, head->word.end), ":{") ||
        !filecheck_next(prefixes, linter->text, &rest, &found) ||
        found.prefix.start != head->word.start)
        return false;
    *span = found.prefix;
    struct str prefix = str_at(linter->text, found.prefix);
    struct str pattern = str_slice(linter->text, found.pattern, head->line_end);
    return (found.state == DIRECTIVE_DEAD || is_shown_as_prefix(linter, head, prefix, pattern)) &&
           (linter->is_frozen || !is_off_on_purpose(prefixes, prefix)) && !is_remark(prefix) &&
           !lit_is_keyword(prefix) && !may_be_substituted(prefixes, prefix) &&
           head_is_placed(linter, head) && !linter_spelled_heads(linter)->items[index].misspelling;
}

/* A test that only runs `true` or `false` is switched off, or is the input of another test. */
static bool is_placeholder(const struct lit_script *script) {
    return script->commands.len == 1 &&
           str_is_among(str_trim(buf_str(&script->joined)), "true false");
}

static bool can_judge(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (linter_is_input(linter))
        return false;
    return linter->is_frozen ? prefixes->certain
                             : prefixes->certain_but_for_partial &&
                                   !is_placeholder(document_script(linter->document));
}

size_t count_dead_directives(struct linter *linter) {
    size_t count = 0;
    struct span prefix;
    for (size_t i = can_judge(linter) ? linter_heads(linter)->len : 0; i-- > 0;)
        count += is_dead(linter, i, &prefix) ? 1 : 0;
    return count;
}

void lint_dead_prefixes(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    size_t count = can_judge(linter) ? linter_heads(linter)->len : 0;
    for (size_t i = 0; i < count; i++) {
        struct span span;
        if (!is_dead(linter, i, &span))
            continue;
        struct str prefix = str_at(linter->text, span);
        const char *cause = "no FileCheck command enables";
        if (prefixes->checkers.len == 0)
            cause = "no RUN line runs FileCheck with";
        else if (prefixes->rust_headers.len > 0)
            cause = "neither a revision nor 'filecheck-flags' enables";
        else if (map_value(&prefixes->uses, prefix) & PREFIX_ELSEWHERE)
            cause = "FileCheck reads another file for";
        linter_report(linter, RULE_DEAD_PREFIX, span,
                      "%s the prefix '%.*s', so the line checks nothing", cause, STR_ARG(prefix));
    }
}
