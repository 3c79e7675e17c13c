#include "llgrep/lint/rules.h"

#include "llgrep/base/lines.h"
#include "llgrep/lint/dead_prefix.h"
#include "llgrep/lint/tmp_clash.h"
#include "llgrep/lint/typo.h"
#include "llgrep/lint/unchecked_function.h"
#include "llgrep/lint/undefined_attributes.h"
#include "llgrep/lint/unused_prefix.h"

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

static void keep_one_on_each_line(struct linter *linter, unsigned wanted) {
    finding_vec *findings = &linter->findings;
    VEC_SORT(findings, compare_findings);
    size_t count = findings->len;
    size_t line_end = 0;
    findings->len = 0;
    for (size_t i = 0; i < count; i++) {
        struct finding finding = findings->items[i];
        if (!rules_have(wanted, finding.rule))
            continue;
        if (finding.span.start >= line_end) {
            findings->items[findings->len++] = finding;
            line_end = line_after(linter->text, finding.span.start);
        } else if (finding.rule < VEC_LAST(findings)->rule) {
            *VEC_LAST(findings) = finding;
        }
    }
}

const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted) {
    linter->document = document;
    linter->text = document->text;
    linter->arena = arena;
    linter->findings.len = 0;
    linter->token = (struct token){0};
    /* Both of these must know which lines are typos. */
    bool needs_typos =
        rules_have(wanted, RULE_DEAD_PREFIX) || rules_have(wanted, RULE_UNUSED_PREFIX);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(wanted, rule) || (rule == RULE_TYPO && needs_typos))
            rules[rule].find(linter);
    keep_one_on_each_line(linter, wanted);
    return &linter->findings;
}
