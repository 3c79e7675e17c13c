#include "llgrep/lint/heads.h"
#include "llgrep/lint/misspellings.h"
#include "llgrep/lint/rules/all.h"

struct search {
    struct linter *linter;
    bool has_looked, has_other_faults;
    struct span list;         /* the last list of prefixes that had a finding */
    const struct splice *fix; /* the fix for that list, or NULL */
};

/* The list of prefixes around `word`. */
static struct span list_around(struct str text, struct span word) {
    while (word.start > 1 && text.ptr[word.start - 1] == ',' &&
           char_is(text.ptr[word.start - 2], CHAR_PREFIX))
        word.start = str_skip_back(text, word.start - 1, CHAR_PREFIX);
    while (str_peek(text, word.end) == ',' && char_is(str_peek(text, word.end + 1), CHAR_PREFIX))
        word.end = str_skip(text, word.end + 1, CHAR_PREFIX);
    return word;
}

/* The findings in one list share a fix, which removes all their prefixes. There is no fix if the
 * list would become empty. */
static void offer_fix(struct search *search, struct finding *finding) {
    struct linter *linter = search->linter;
    if (span_holds(search->list, finding->span.start)) {
        finding->fix = search->fix;
        finding->fix_count = search->fix ? 1 : 0;
        return;
    }
    struct span list = search->list = list_around(linter->text, finding->span);
    struct str rest = str_at(linter->text, list);
    struct buf *kept = &linter->scratch;
    kept->len = 0;
    for (struct str prefix; str_take_field(&rest, ',', &prefix);)
        if (!linter_is_unused(linter, prefix))
            buf_printf(kept, "%s%.*s", kept->len > 0 ? "," : "", STR_ARG(prefix));
    if (kept->len > 0 && char_in(linter->text.ptr[list.start - 1], "= \t") &&
        char_is(str_peek(linter->text, list.end), CHAR_SPACE))
        linter_fix(linter, finding, list, buf_str(kept));
    search->fix = finding->fix;
}

/* Whether the file has a typo or a dead prefix. An unused prefix may be meant for such a line. */
static bool has_other_faults(struct linter *linter) {
    linter_spelled_heads(linter);
    return linter->misspelling_count > 0 || linter_shown_prefixes(linter)->entries.len > 0 ||
           count_dead_directives(linter) > 0;
}

/* A prefix that is not written out is reported at the word FileCheck, or else at `RUN:`. */
static void report(struct search *search, const struct checker *checker,
                   const struct enabled_prefix *enabled) {
    struct linter *linter = search->linter;
    bool is_written = enabled->span.start < enabled->span.end;
    struct span span = is_written ? enabled->span : checker->program;
    if (span.start == span.end)
        span = checker->keyword;
    struct str prefix = map_key(&document_prefixes(linter->document)->uses, enabled->index);
    struct finding *finding = linter_report(
        linter, RULE_UNUSED_PREFIX, span,
        "no directive has the prefix '%.*s', which this command enables", STR_ARG(prefix));
    finding->subject = linter_keep(linter, prefix);
    if (!search->has_looked)
        search->has_other_faults = has_other_faults(linter);
    search->has_looked = true;
    if (is_written && !search->has_other_faults)
        offer_fix(search, finding);
}

void lint_unused_prefixes(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (!prefixes->certain || linter_is_input(linter))
        return;
    struct search search = {.linter = linter};
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (checker->file != CHECK_FILE_SELF || checker->allows_unused)
            continue;
        for (size_t j = checker->prefixes.start; j < checker->prefixes.end; j++)
            if (linter_count_directives(linter, prefixes->enabled.items[j].index) == 0)
                report(&search, checker, &prefixes->enabled.items[j]);
    }
}
