#include "llgrep/lint/run.h"

#include "llgrep/lint/allow.h"
#include "llgrep/lint/rules.h"
#include "llgrep/lint/rules/all.h"

static int compare_findings(const void *left, const void *right) {
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    return a->rule != b->rule ? compare_sizes(a->rule, b->rule) : strcmp(a->message, b->message);
}

/* A RUN line with `%if` is read once for each outcome, which can repeat a finding. */
static void sort_without_repeats(finding_vec *findings) {
    VEC_SORT(findings, compare_findings);
    size_t count = findings->len;
    findings->len = MIN(count, 1);
    for (size_t i = 1; i < count; i++)
        if (compare_findings(VEC_LAST(findings), &findings->items[i]) != 0)
            findings->items[findings->len++] = findings->items[i];
}

/* To tell whether an allow comment is unused, the rules that it names must run, wanted or not. */
static unsigned rules_to_run(struct linter *linter, unsigned wanted) {
    unsigned set = wanted;
    for (size_t i = 0; rules_have(wanted, RULE_UNUSED_ALLOW) && i < linter_allows(linter)->len; i++)
        set |= linter_allows(linter)->items[i].rules;
    return set;
}

static void keep_rules(finding_vec *findings, unsigned set) {
    size_t count = findings->len;
    findings->len = 0;
    for (size_t i = 0; i < count; i++)
        if (rules_have(set, findings->items[i].rule))
            findings->items[findings->len++] = findings->items[i];
}

const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted) {
    linter_open(linter, document, arena);
    linter->is_frozen = wanted & RULES_FROZEN;
    unsigned running = rules_to_run(linter, wanted);
    for (enum rule rule = 0; rule < RULE_UNUSED_ALLOW; rule++) {
        size_t count = linter->findings.len;
        if (rules_have(running, rule))
            rules[rule].find(linter);
        /* Where nothing runs FileCheck, one finding says all that `dead-prefix` would. */
        if (rule == RULE_NO_FILECHECK && rules_have(wanted, rule) && linter->findings.len > count &&
            document_prefixes(document)->checkers.len == 0)
            wanted &= ~(1U << RULE_DEAD_PREFIX);
    }
    sort_without_repeats(&linter->findings);
    linter_silence(linter);
    if (rules_have(wanted, RULE_UNUSED_ALLOW) && linter_allows(linter)->len > 0) {
        lint_unused_allows(linter);
        sort_without_repeats(&linter->findings);
        linter_silence(linter);
    }
    keep_rules(&linter->findings, wanted);
    return &linter->findings;
}
