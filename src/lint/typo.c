#include "llgrep/lint/misspellings.h"
#include "llgrep/lint/rules.h"

void lint_typos(struct linter *linter) {
    const head_vec *heads = linter_spelled_heads(linter);
    for (size_t i = 0; i < heads->len; i++) {
        const struct misspelling *typo = heads->items[i].misspelling;
        if (!typo)
            continue;
        struct finding *finding =
            linter_report(linter, RULE_TYPO, typo->span, "'%.*s' %s, so %s; did you mean %s'%.*s'?",
                          STR_ARG(str_at(linter->text, typo->span)), typo->cause,
                          typo->is_keyword ? "lit passes over the line" : "the line checks nothing",
                          typo->is_ambiguous ? "something like " : "", STR_ARG(typo->meant));
        if (!typo->is_ambiguous)
            linter_fix(linter, finding, typo->span, typo->meant);
    }
}
