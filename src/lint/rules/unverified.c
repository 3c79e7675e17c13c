/* clang and MLIR's tools compare their diagnostics with `expected-error` comments, but only if an
 * option asks them to, and only if the comments are spelled right. */
#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/programs.h"
#include "llgrep/lang/lit/slips.h"
#include "llgrep/lint/rules/all.h"

#define KINDS "error warning note remark error-re warning-re note-re remark-re"

enum verdict {
    VERIFIES_NOTHING,
    VERIFIES_OTHERS, /* `-verify=cxx11` reads `cxx11-error` in place of `expected-error`. */
    MAY_VERIFY,
};

/* An option such as `-verify-each` only makes a tool check its own work. Any other word with
 * "verify" in it may be meant for the comments, and so may a substitution that can hold options. */
static enum verdict verdict_of_word(struct str word) {
    if (lit_is_configured(word) && (str_starts(word, "%{") || str_contains(word, "flags") ||
                                    str_contains(word, "opts") || str_contains(word, "args")))
        return MAY_VERIFY;
    if (str_starts(word, "@"))
        return MAY_VERIFY;
    size_t at = str_find(word, 0, "verify");
    if (at == word.len)
        return VERIFIES_NOTHING;
    struct str rest = str_from(word, at + strlen("verify"));
    if (str_take(&rest, "="))
        return str_contains(rest, "expected") || str_has_char(rest, '%') ? MAY_VERIFY
                                                                         : VERIFIES_OTHERS;
    bool is_other_option =
        str_starts(word, "-") && str_starts(rest, "-") && !str_contains(rest, "diagnostic");
    return is_other_option ? VERIFIES_NOTHING : MAY_VERIFY;
}

static enum verdict verdict_of_script(const struct lit_script *script) {
    enum verdict verdict = VERIFIES_NOTHING;
    for (size_t i = 0; i < script->commands.len; i++) {
        struct str rest = lit_expanded(script, &script->commands.items[i]);
        for (struct str word; str_take_field(&rest, ' ', &word);) {
            enum verdict own = verdict_of_word(word);
            verdict = MAX(verdict, own);
        }
    }
    return verdict;
}

/* The end of the word at `start`, without a count that touches it, as in `expected-note2`. */
static size_t word_end(struct str text, size_t start) {
    size_t end = str_skip(text, start, CHAR_PREFIX);
    while (end > start && char_in(text.ptr[end - 1], "0123456789-"))
        end--;
    return end;
}

/* annotation = word [ "@" place ] [ count ] "{{" text "}}"
 * Whether the rest of an annotation follows the word that ends at `end`. */
static bool ends_annotation_word(struct str text, size_t end) {
    struct str rest = str_trim(str_slice(text, end, line_find_break(text, end)));
    if (str_take(&rest, "@"))
        rest = str_from(str_trim(rest), find_either(str_trim(rest), 0, ' ', '{'));
    while (char_in(str_peek(rest, 0), " \t0123456789+-"))
        rest = str_from(rest, 1);
    return str_starts(rest, "{{");
}

/* Whether `offset` is in a comment, and not in the pattern of a directive. */
static bool is_in_plain_comment(struct linter *linter, size_t offset) {
    const struct token *token = linter_token_at(linter, offset);
    struct directive directive;
    return token && token->kind == TOKEN_COMMENT &&
           !filecheck_live(document_prefixes(linter->document), linter->text,
                           (struct span){token->span.start, offset}, &directive);
}

/* The kind that `word` is or is a slip for, or an empty string. `warn` is short for `warning`. */
static struct str kind_near(struct str word) {
    struct str kinds = str_of(KINDS);
    for (struct str kind; word.len > 2 && str_take_field(&kinds, ' ', &kind);)
        if (slips_between(word, kind) <= 1 || str_starts_str(kind, word))
            return kind;
    return str_of("");
}

/* Whether the line at `start`, or the one above it, has FIXME or TODO. People misspell an
 * annotation on purpose to keep it for the day when the diagnostic is implemented. */
static bool is_postponed(struct str text, size_t start) {
    struct str lines =
        str_slice(text, line_start(text, 0, start > 0 ? start - 1 : 0), line_after(text, start));
    return str_contains(lines, "FIXME") || str_contains(lines, "TODO");
}

/* Whether a command has `prefix` after `-verify=`. With `-verify=expect`, `expect-error` is right.
 */
static bool is_verified_prefix(const struct lit_script *script, struct str prefix) {
    for (size_t i = 0; i < script->commands.len; i++) {
        struct str line = lit_expanded(script, &script->commands.items[i]);
        struct str rest = str_from(line, str_find(line, 0, "verify="));
        for (struct str word; rest.len > 0; rest = str_from(rest, MIN(word.len + 1, rest.len))) {
            word = str_upto(rest, str_skip(rest, 0, CHAR_PREFIX));
            if (str_equal(word, prefix))
                return true;
        }
    }
    return false;
}

/* Reports the comment at `start` if it opens with a near miss of an annotation. */
static void check_spelling(struct linter *linter, size_t start) {
    struct str text = linter->text;
    struct str stem = str_slice(text, start, str_skip(text, start, CHAR_LETTER));
    if (slips_between(stem, str_of("expected")) > 2)
        return;
    size_t second = start + stem.len;
    while (char_in(str_peek(text, second), "-_ "))
        second++;
    struct span word = {start, word_end(text, second)};
    struct str kind = kind_near(str_slice(text, second, word.end));
    struct str rest = str_at(text, word);
    bool is_right = str_take(&rest, "expected-") && str_is_among(rest, KINDS);
    if (kind.len == 0 || is_right || !ends_annotation_word(text, word.end) ||
        is_postponed(text, line_start(text, 0, start)) || !is_in_plain_comment(linter, start) ||
        (!str_is(stem, "expected") && is_verified_prefix(document_script(linter->document), stem)))
        return;
    /* The test passes without the diagnostic, so the right spelling alone would break it. */
    linter_report(linter, RULE_UNVERIFIED, word,
                  "'%.*s' is misspelled, so nothing looks for this diagnostic; did you mean "
                  "'expected-%.*s'?",
                  STR_ARG(str_at(text, word)), STR_ARG(kind));
}

/* `xpected-error` and `Xexpected-error` are the usual ways to switch an annotation off, so a
 * misspelled one must have the right first letter. */
static void find_misspellings(struct linter *linter) {
    for (size_t at = 0; (at = linter_find(linter, SIGN_NEAR_EXPECTATION, at)) < linter->text.len;) {
        at += strlen("// ");
        check_spelling(linter, at);
    }
}

void lint_unverified(struct linter *linter) {
    struct str text = linter->text;
    const struct lit_script *script = document_script(linter->document);
    if (script->commands.len == 0 || linter_is_input(linter))
        return;
    /* IR and MIR have no `//` comments. */
    if (document_layout(linter->document)->has_other_language)
        find_misspellings(linter);
    size_t at = linter_find(linter, SIGN_EXPECTATION, 0);
    if (at == text.len)
        return;
    enum verdict verdict = verdict_of_script(script);
    /* libc++ runs a test with this ending under -verify, whatever its RUN lines say. */
    if (verdict == MAY_VERIFY || document_prefixes(linter->document)->opaque.entries.len > 0 ||
        !document_prefixes(linter->document)->complete ||
        str_ends(linter->document->path, ".verify.cpp"))
        return;
    for (; at < text.len; at = linter_find(linter, SIGN_EXPECTATION, at + 1)) {
        struct span word = {at, word_end(text, at + strlen("expected-"))};
        if ((at == 0 || !char_is(text.ptr[at - 1], CHAR_PREFIX)) &&
            str_is_among(str_slice(text, at + strlen("expected-"), word.end), KINDS) &&
            ends_annotation_word(text, word.end) && is_in_plain_comment(linter, at))
            linter_report(linter, RULE_UNVERIFIED, word, "%s, so nothing looks for this diagnostic",
                          verdict == VERIFIES_OTHERS
                              ? "every -verify names other prefixes than 'expected'"
                              : "no RUN line has -verify or -verify-diagnostics");
    }
}
