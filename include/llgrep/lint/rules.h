/* The table of rules. docs/lint.md describes each. */
#ifndef LLGREP_LINT_RULES_H
#define LLGREP_LINT_RULES_H

#include "llgrep/lint/linter.h"

struct rule_info {
    const char *name;
    const char *summary;
    const char *remedy;
    void (*find)(struct linter *linter);
};

extern const struct rule_info rules[RULE_COUNT];

/* A set of rules has the bit `1 << rule` for each. */
static inline bool rules_have(unsigned set, enum rule rule) {
    return (set >> rule & 1) != 0;
}

/* The findings of the rules in `wanted`: in order, and at most one on a line. They last until the
 * linter is used again, and their texts as long as `arena`. */
const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted);

#endif
