/* The rule `unused-prefix`. It runs after `typo`. */
#ifndef LLGREP_LINT_UNUSED_PREFIX_H
#define LLGREP_LINT_UNUSED_PREFIX_H

#include "llgrep/lint/linter.h"

void lint_unused_prefixes(struct linter *linter);

#endif
