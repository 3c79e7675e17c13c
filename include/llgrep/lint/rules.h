/* The rules, and their table. docs/lint.md describes each. */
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
enum {
    ALL_RULES = (1 << RULE_COUNT) - 1,
    /* With this bit in a set, its rules find only the kinds of fault that release 2.0.0 found. */
    RULES_FROZEN = 1 << RULE_COUNT,
    /* These are the rules of a plain --lint, which must never turn CI red because of an upgrade. */
    FIRST_RULES = ((2 << RULE_UNDEFINED_ATTRIBUTES) - 1) | RULES_FROZEN,
};

static inline bool rules_have(unsigned set, enum rule rule) {
    return (set >> rule & 1) != 0;
}

/* The rule that has this name, or RULE_COUNT. */
enum rule rule_named(struct str name);

/* Adds the names of all rules, with commas between them. */
void rules_list(struct buf *out);

/* Reads the value of --lint, such as `typo,bare-regex` or `all,-typo`. Reports errors. */
bool rules_choose(struct str list, unsigned *set);

#endif
