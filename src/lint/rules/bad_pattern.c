/* What FileCheck rejects before it looks at any input. */
#include "llgrep/base/lanes.h"
#include "llgrep/lint/heads.h"
#include "llgrep/lint/rules/all.h"

/* How the commands that judge the test read the directives of one prefix. */
enum reading {
    IS_READ = 1 << 0,
    TRIMS_BLANKS = 1 << 1, /* To some command, a pattern of blanks is empty. */
};

static void report(struct linter *linter, struct span span, const char *context,
                   const char *error) {
    linter_report(linter, RULE_BAD_PATTERN, span,
                  "%s%s, so FileCheck rejects the test and checks nothing", context, error);
}

static struct span opening_of(const struct live_directive *directive) {
    return (struct span){directive->prefix.start, directive->pattern.start};
}

/* A `-NEXT`, `-SAME` or `-EMPTY` needs an earlier match, which a `-NOT` or a `-DAG` is not. */
static void check_first_directive(struct linter *linter, const struct checker *checker) {
    const directive_vec *directives = document_directives(linter->document);
    for (size_t i = 0; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        enum directive_kind kind = directive->kind;
        if (kind == DIRECTIVE_NOT || kind == DIRECTIVE_DAG ||
            !linter_is_read_by(linter, checker, directive))
            continue;
        if (kind == DIRECTIVE_NEXT || kind == DIRECTIVE_SAME || kind == DIRECTIVE_EMPTY)
            report(linter, opening_of(directive), "",
                   "no directive before this one gives it a line to start from");
        return;
    }
}

static void check_directive(struct linter *linter, const struct live_directive *directive,
                            unsigned reading) {
    struct str pattern = str_at(linter->text, directive->pattern);
    bool is_empty =
        reading & TRIMS_BLANKS ? str_skip(pattern, 0, CHAR_BLANK) == pattern.len : pattern.len == 0;
    if (is_empty != (directive->kind == DIRECTIVE_EMPTY))
        report(linter, opening_of(directive), "",
               is_empty ? "the pattern is empty" : "an -EMPTY directive takes no pattern");
    if (directive->kind != DIRECTIVE_COUNTED)
        return;
    struct str count = str_from(linter->text, directive->prefix.end + strlen("-COUNT-"));
    size_t number;
    if (!str_take_number(&count, &number) || number == 0 || number > INT32_MAX)
        report(linter, opening_of(directive), "", "the count is out of range");
}

/* Whether FileCheck takes `suffix` for a mistake, where it would pass over any other word. */
static bool is_rejected_suffix(struct str suffix) {
    if (str_take(&suffix, "_"))
        return str_is_among(suffix, DIRECTIVE_SUFFIXES) || str_starts(suffix, "COUNT-");
    return str_take(&suffix, "-") &&
           (str_starts(suffix, "COUNT-") ||
            str_is_among(suffix, "DAG-NOT NOT-DAG NEXT-NOT NOT-NEXT SAME-NOT NOT-SAME EMPTY-NOT "
                                 "NOT-EMPTY"));
}

static void check_head(struct linter *linter, const struct head *head, const unsigned *readings) {
    const struct map *uses = &document_prefixes(linter->document)->uses;
    struct str word = str_at(linter->text, head->word);
    if (str_peek(linter->text, head->word.end) != ':')
        return;
    for (size_t at = 0, index; (at = find_either(word, at, '-', '_')) < word.len; at++)
        if (is_rejected_suffix(str_from(word, at)) && map_find(uses, str_upto(word, at), &index) &&
            readings[index] & IS_READ)
            report(linter, (struct span){head->word.start, head->word.end + 1}, "",
                   "the suffix is not valid");
}

/* FileCheck rejects a name that stands both for a string and for a number. */
static void check_kinds(struct linter *linter, const struct checker *checker) {
    const struct patterns *patterns = linter_patterns(linter);
    bool *is_taken = mem_alloc(2 * patterns->names.entries.len, sizeof *is_taken);
    for (size_t i = 0; i < patterns->events.len; i++) {
        const struct event *event = &patterns->events.items[i];
        bool takes_name = event->kind == EVENT_DEFINITION || event_is_numeric(event);
        if (!takes_name || !linter_is_read_by(linter, checker, event->directive))
            continue;
        if (event->kind == EVENT_DEFINITION && is_taken[event->variable ^ 1])
            report(linter, event->name, "", "a string and a number cannot have the same name");
        else
            is_taken[event->variable] = true;
    }
    free(is_taken);
}

/* Checks what depends on the command. Returns the `enum reading` bits of each prefix, for the
 * caller to free. */
static unsigned *check_commands(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    unsigned *readings = mem_alloc(prefixes->uses.entries.len, sizeof *readings);
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (!checker_judges_test(checker) || checker->is_port)
            continue;
        for (size_t j = checker->prefixes.start; j < checker->prefixes.end; j++)
            readings[prefixes->enabled.items[j].index] |=
                IS_READ | (checker->is_strict && checker->matches_lines ? 0 : TRIMS_BLANKS);
        if (prefixes->certain)
            check_first_directive(linter, checker);
        if (linter_patterns(linter)->has_numbers)
            check_kinds(linter, checker);
    }
    return readings;
}

void lint_bad_patterns(struct linter *linter) {
    if (linter_is_input(linter))
        return;
    unsigned *readings = check_commands(linter);
    const directive_vec *directives = document_directives(linter->document);
    for (size_t i = 0; i < directives->len; i++)
        if (readings[directives->items[i].prefix_index] & IS_READ)
            check_directive(linter, &directives->items[i],
                            readings[directives->items[i].prefix_index]);
    const struct patterns *patterns = linter_patterns(linter);
    for (size_t i = 0; i < patterns->flaws.len; i++) {
        const struct flaw *flaw = &patterns->flaws.items[i];
        if (readings[flaw->directive->prefix_index] & IS_READ)
            report(linter, flaw->span, flaw->is_in_regex ? "the regex is not valid: " : "",
                   flaw->error);
    }
    const head_vec *heads = linter_heads(linter);
    for (size_t i = 0; i < heads->len; i++)
        check_head(linter, &heads->items[i], readings);
    free(readings);
}
