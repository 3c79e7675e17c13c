/* The function behind each rule. Each has a file of its own, and gives the same findings whichever
 * other rules run. */
#ifndef LLGREP_LINT_RULES_ALL_H
#define LLGREP_LINT_RULES_ALL_H

#include "llgrep/lint/linter.h"

void lint_typos(struct linter *linter);
void lint_dead_prefixes(struct linter *linter);
void lint_unused_prefixes(struct linter *linter);
void lint_unchecked_functions(struct linter *linter);
void lint_tmp_clashes(struct linter *linter);
void lint_undefined_attributes(struct linter *linter);
void lint_bad_patterns(struct linter *linter);
void lint_missing_filecheck(struct linter *linter);
void lint_undefined_variables(struct linter *linter);
void lint_redefined_variables(struct linter *linter);
void lint_leaked_variables(struct linter *linter);
void lint_bare_regexes(struct linter *linter);
void lint_unverified(struct linter *linter);

/* This one runs last, when the findings that allow comments cover have been silenced. */
void lint_unused_allows(struct linter *linter);

/* How many findings `lint_dead_prefixes` would give. */
size_t count_dead_directives(struct linter *linter);

#endif
