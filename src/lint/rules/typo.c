#include "llgrep/lint/allow.h"
#include "llgrep/lint/misspellings.h"
#include "llgrep/lint/rules.h"
#include "llgrep/lint/rules/all.h"

/* The rule whose name is near `name`, or RULE_COUNT. No two rules have names that near. */
static enum rule rule_near(struct str name) {
    enum rule rule = 0;
    while (rule < RULE_COUNT &&
           str_distance(name, str_of(rules[rule].name)) > (name.len > 6 ? 2U : 1U))
        rule++;
    return rule;
}

static void report_in_allow(struct linter *linter, struct span span, const char *cause,
                            const char *meant) {
    struct finding *finding =
        linter_report(linter, RULE_TYPO, span, "'%.*s' %s, so it silences nothing%s%s%s",
                      STR_ARG(str_at(linter->text, span)), cause, meant ? "; did you mean '" : "",
                      meant ? meant : "", meant ? "'?" : "");
    if (meant)
        linter_fix(linter, finding, span, str_of(meant));
}

static void check_allow(struct linter *linter, const struct allow *allow) {
    if (allow->is_misspelled)
        report_in_allow(linter, allow->verb, "is not a word that llgrep knows",
                        allow->is_for_file ? "allow-file" : "allow");
    else if (allow->list.start == allow->list.end)
        report_in_allow(linter, allow->verb, "names no rule", NULL);
    for (struct span name = {allow->list.start, allow->list.start};
         !allow->is_misspelled && allow_next_name(allow, linter->text, &name);) {
        enum rule near = rule_near(str_at(linter->text, name));
        if (rule_named(str_at(linter->text, name)) == RULE_COUNT)
            report_in_allow(linter, name, "is no rule",
                            near < RULE_COUNT ? rules[near].name : NULL);
    }
}

void lint_typos(struct linter *linter) {
    const allow_vec *allows = linter_allows(linter);
    for (size_t i = 0; i < allows->len; i++)
        check_allow(linter, &allows->items[i]);
    const head_vec *heads = linter_spelled_heads(linter);
    for (size_t i = 0; i < heads->len; i++) {
        const struct misspelling *typo = heads->items[i].misspelling;
        if (!typo || (typo->may_be_deliberate && !linter->is_frozen))
            continue;
        struct finding *finding =
            linter_report(linter, RULE_TYPO, typo->span, "'%.*s' %s, so %s; did you mean %s'%.*s'?",
                          STR_ARG(str_at(linter->text, typo->span)), typo->cause,
                          typo->is_keyword ? "lit passes over the line" : "the line checks nothing",
                          typo->is_ambiguous ? "something like " : "", STR_ARG(typo->meant));
        if (!typo->is_ambiguous && !typo->needs_thought && !typo->may_be_deliberate)
            linter_fix(linter, finding, typo->span, typo->meant);
    }
}
