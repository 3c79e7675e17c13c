/* clang and MLIR's tools compare their diagnostics with `expected-error` comments, but only if an
 * option asks them to. */
#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/programs.h"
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

/* annotation = "expected-" kind [ "@" place ] [ count ] "{{" text "}}"
 * Gives the end of the first word, or `start` if there is no annotation. */
static size_t annotation_end(struct str text, size_t start) {
    size_t end = str_skip(text, start, CHAR_PREFIX);
    struct str rest = str_trim(str_slice(text, end, line_find_break(text, end)));
    if (str_take(&rest, "@"))
        rest = str_from(str_trim(rest), find_either(str_trim(rest), 0, ' ', '{'));
    while (char_in(str_peek(rest, 0), " \t0123456789+-"))
        rest = str_from(rest, 1);
    bool is_annotation = (start == 0 || !char_is(text.ptr[start - 1], CHAR_PREFIX)) &&
                         str_is_among(str_slice(text, start + strlen("expected-"), end), KINDS) &&
                         str_starts(rest, "{{");
    return is_annotation ? end : start;
}

void lint_unverified(struct linter *linter) {
    size_t at = linter_find(linter, SIGN_EXPECTATION, 0);
    if (at == linter->text.len || linter_is_input(linter))
        return;
    const struct lit_script *script = document_script(linter->document);
    enum verdict verdict = verdict_of_script(script);
    /* libc++ runs a test with this ending under -verify, whatever its RUN lines say. */
    if (script->commands.len == 0 || verdict == MAY_VERIFY ||
        document_prefixes(linter->document)->opaque.entries.len > 0 ||
        !document_prefixes(linter->document)->complete ||
        str_ends(linter->document->path, ".verify.cpp"))
        return;
    for (; at < linter->text.len; at = linter_find(linter, SIGN_EXPECTATION, at + 1)) {
        struct span word = {at, annotation_end(linter->text, at)};
        const struct token *token = word.end > at ? linter_token_at(linter, at) : NULL;
        struct directive directive;
        if (token && token->kind == TOKEN_COMMENT &&
            !filecheck_live(document_prefixes(linter->document), linter->text,
                            (struct span){token->span.start, at}, &directive))
            linter_report(linter, RULE_UNVERIFIED, word, "%s, so nothing looks for this diagnostic",
                          verdict == VERIFIES_OTHERS
                              ? "every -verify names other prefixes than 'expected'"
                              : "no RUN line has -verify or -verify-diagnostics");
    }
}
