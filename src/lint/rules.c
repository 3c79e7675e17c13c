#include "llgrep/lint/rules.h"

const struct rule_info rules[RULE_COUNT] = {
    [RULE_TYPO] = {"typo", "A near miss of a FileCheck directive or of a lit keyword",
                   "Correct the spelling, and run the test: the line has never been checked.",
                   lint_typos},
    [RULE_DEAD_PREFIX] = {"dead-prefix", "A directive whose prefix no FileCheck command enables",
                          "Enable the prefix on a RUN line, or delete its lines.",
                          lint_dead_prefixes},
    [RULE_UNUSED_PREFIX] = {"unused-prefix", "A prefix that is enabled, and that no directive has",
                            "Remove it from the RUN line, or write its checks.",
                            lint_unused_prefixes},
    [RULE_UNCHECKED_FUNCTION] =
        {"unchecked-function", "A function that some RUN line does not check, in a generated test",
         "Give that RUN line a prefix of its own, and generate the checks again.",
         lint_unchecked_functions},
    [RULE_TMP_CLASH] = {"tmp-clash", "A value named %tmpN, where [[TMPN]] stands for another value",
                        "Rename the value, and generate the checks again.", lint_tmp_clashes},
    [RULE_UNDEFINED_ATTRIBUTES] = {"undefined-attributes", "A #N without an attribute group",
                                   "Remove it, since LLVM ignores it, or restore the group.",
                                   lint_undefined_attributes},
};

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

const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted) {
    linter_open(linter, document, arena);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(wanted, rule))
            rules[rule].find(linter);
    sort_without_repeats(&linter->findings);
    return &linter->findings;
}
