/* Outside `{{...}}`, FileCheck takes a regex as plain text. A directive that must match then fails
 * and is soon mended, so this rule looks only at those that must not. */
#include "llgrep/base/lines.h"
#include "llgrep/lint/rules/all.h"

struct search {
    struct linter *linter;
    bool has_looked, code_has_regex;
    bool has_expected_words;
    struct map expected_words; /* the words of the directives that must match */
    VEC(struct splice) fix;    /* the fix for the current pattern */
    struct span first;         /* the first bare regex in that pattern */
    bool is_unclear; /* The pattern has more that may be meant as a regex, so it gets no fix. */
};

static size_t skip_repeat(struct str text, size_t at) {
    return at + (char_in(str_peek(text, at), "*+") ? 1 : 0);
}

/* Each of these gives the end of the regex that starts at `at`, or `at` if none does. */

/* In assembly, `.+4` is an address. */
static size_t wildcard_end(struct str text, size_t at) {
    struct str rest = str_from(text, at);
    bool is_wildcard = str_starts(rest, ".*") ||
                       (str_starts(rest, ".+") && !char_is(str_peek(rest, 2), CHAR_DIGIT));
    return is_wildcard && (at == 0 || !char_in(text.ptr[at - 1], ".\\")) ? at + 2 : at;
}

/* `[0-9]`, `[a-z_]+` or `[^,]*`. A message may well have `[0-3]`. */
static size_t set_end(struct str text, size_t at) {
    enum {
        LONGEST_SET = 32
    };
    if (text.ptr[at] != '[')
        return at;
    size_t close = str_find_char(str_upto(text, MIN(text.len, at + LONGEST_SET)), at, ']');
    struct str inside = str_slice(text, at + 1, MAX(close, at + 1));
    size_t end = skip_repeat(text, close + 1);
    bool is_repeated = end > close + 1;
    bool is_set =
        str_contains(inside, "0-9") || str_contains(inside, "a-z") || str_contains(inside, "A-Z") ||
        (is_repeated && (str_starts(inside, "^") || (inside.len == 3 && inside.ptr[1] == '-')));
    return str_peek(text, close) == ']' && is_set && !str_has_char(inside, '[') ? end : at;
}

/* Two or more words with bars between them. */
static size_t choice_end(struct str text, size_t at) {
    size_t end = str_skip(text, at, CHAR_NAME);
    size_t first_end = end;
    while (end > at && str_peek(text, end) == '|' && char_is(str_peek(text, end + 1), CHAR_NAME))
        end = str_skip(text, end + 1, CHAR_NAME);
    return end > first_end ? end : at;
}

static size_t group_end(struct str text, size_t at) {
    size_t end = text.ptr[at] == '(' ? choice_end(text, at + 1) : at + 1;
    return end > at + 1 && str_peek(text, end) == ')' ? end + 1 : at;
}

/* `\d+` and its kin are Perl's, and braces alone would not make them work. */
static size_t escape_end(struct str text, size_t at) {
    return text.ptr[at] == '\\' && char_in(str_peek(text, at + 1), "dswS") &&
                   skip_repeat(text, at + 2) > at + 2
               ? at + 3
               : at;
}

static size_t regex_end(struct str text, size_t at) {
    size_t end = wildcard_end(text, at);
    end = end > at ? end : set_end(text, at);
    return end > at ? end : group_end(text, at);
}

/* A regex in single braces: `{.*}` or `{i32|i64}`. */
static size_t braced_end(struct str text, size_t at) {
    if (text.ptr[at] != '{' || at + 1 == text.len)
        return at;
    size_t end = MAX(regex_end(text, at + 1), choice_end(text, at + 1));
    return end > at + 1 && str_peek(text, end) == '}' ? end + 1 : at;
}

static void add_regex(struct search *search, struct span span, struct str regex) {
    struct buf *braced = &search->linter->scratch;
    braced->len = 0;
    buf_printf(braced, "{{%.*s}}", STR_ARG(regex));
    search->first = search->first.end > 0 ? search->first : span;
    VEC_PUSH(&search->fix, (struct splice){span, linter_keep(search->linter, buf_str(braced))});
}

static void search_text(struct search *search, struct span span) {
    struct str text = str_upto(search->linter->text, span.end);
    for (size_t at = span.start, end; at < text.len; at = MAX(end, at + 1)) {
        if ((end = braced_end(text, at)) > at) {
            struct str regex = str_slice(text, at + 1, end - 1);
            end += str_peek(text, end) == '}' ? 1 : 0;
            add_regex(search, (struct span){at, end}, regex);
        } else if ((end = regex_end(text, at)) > at) {
            add_regex(search, (struct span){at, end}, str_slice(text, at, end));
            search->is_unclear |= text.ptr[at - 1] == '{' || char_in(str_peek(text, end), "]}?*+{");
        } else if ((end = escape_end(text, at)) > at) {
            add_regex(search, (struct span){at, end}, str_of(""));
            search->is_unclear = true;
        } else {
            search->is_unclear |=
                char_in(text.ptr[at], "\\|^") || (text.ptr[at] == '$' && at + 1 == text.len);
        }
    }
}

/* Whether the file's code has `.*`. It may then test a tool that takes regexes, and prints them. */
static bool code_has_regex(struct search *search) {
    struct linter *linter = search->linter;
    struct str text = linter->text;
    for (size_t at = 0; !search->has_looked && !search->code_has_regex &&
                        (at = str_find(text, at, ".*")) < text.len;
         at = line_after(text, at)) {
        struct span line = line_around(text, 0, at);
        struct range directives = linter_directives_in(linter, line);
        const struct token *token = linter_token_at(linter, at);
        search->code_has_regex = directives.start == directives.end && token &&
                                 token->kind != TOKEN_COMMENT &&
                                 !lit_segment_at(document_script(linter->document), at);
    }
    search->has_looked = true;
    return search->code_has_regex;
}

/* The run of bytes around `span` that has no blank. It does not reach out of `limits`. */
static struct str word_around(struct str text, struct span span, struct span limits) {
    while (span.start > limits.start && !char_is(text.ptr[span.start - 1], CHAR_BLANK))
        span.start--;
    return str_slice(text, span.start,
                     find_either(str_upto(text, limits.end), span.end, ' ', '\t'));
}

/* If a directive that must match has the same word, the output has that very text. */
static bool is_expected_elsewhere(struct search *search, struct str word) {
    struct linter *linter = search->linter;
    const directive_vec *directives = document_directives(linter->document);
    for (size_t i = 0; !search->has_expected_words && i < directives->len; i++) {
        struct span pattern = directives->items[i].pattern;
        struct str text = str_upto(linter->text, pattern.end);
        for (size_t at = pattern.start, end;
             directives->items[i].kind != DIRECTIVE_NOT && at < text.len; at = end + 1) {
            end = find_either(text, at, ' ', '\t');
            map_put(&search->expected_words, str_slice(text, at, end));
        }
    }
    search->has_expected_words = true;
    return map_get(&search->expected_words, word);
}

static void check_pattern(struct search *search, struct span pattern) {
    struct linter *linter = search->linter;
    search->fix.len = 0;
    search->first = (struct span){0, 0};
    search->is_unclear = false;
    parts_parse(&linter->parts, linter->text, pattern, false);
    for (size_t i = 0; i < linter->parts.len; i++)
        if (linter->parts.items[i].kind == PART_TEXT)
            search_text(search, linter->parts.items[i].span);
    if (search->fix.len == 0 ||
        (linter->text.ptr[search->first.start] == '.' && code_has_regex(search)) ||
        is_expected_elsewhere(search, word_around(linter->text, search->first, pattern)))
        return;
    struct finding *finding = linter_report(
        linter, RULE_BARE_REGEX, search->first,
        "outside {{...}}, '%.*s' is plain text, so the pattern never matches and forbids nothing",
        STR_ARG(str_at(linter->text, search->first)));
    if (!search->is_unclear) {
        finding->fix = arena_copy(linter->arena, search->fix.items, search->fix.len,
                                  sizeof *search->fix.items);
        finding->fix_count = search->fix.len;
    }
}

void lint_bare_regexes(struct linter *linter) {
    const directive_vec *directives = document_directives(linter->document);
    const struct prefixes *prefixes = document_prefixes(linter->document);
    struct search search = {.linter = linter};
    for (size_t i = 0; i < prefixes->implicit_nots.len; i++)
        check_pattern(&search, prefixes->implicit_nots.items[i]);
    for (size_t i = 0; i < directives->len; i++)
        if (directives->items[i].kind == DIRECTIVE_NOT && !directives->items[i].is_literal)
            check_pattern(&search, directives->items[i].pattern);
    free(search.fix.items);
    map_free(&search.expected_words);
}
