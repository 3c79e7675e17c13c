/* The rule `typo`. It also fills the linter's `heads`, `shown` and `uses` for the rules after it.
 */
#ifndef LLGREP_LINT_TYPO_H
#define LLGREP_LINT_TYPO_H

#include "llgrep/lint/linter.h"

void lint_typos(struct linter *linter);

#endif
