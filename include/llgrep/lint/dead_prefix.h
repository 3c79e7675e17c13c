/* The rule `dead-prefix`. It runs after `typo`. */
#ifndef LLGREP_LINT_DEAD_PREFIX_H
#define LLGREP_LINT_DEAD_PREFIX_H

#include "llgrep/lint/linter.h"

void lint_dead_prefixes(struct linter *linter);

#endif
