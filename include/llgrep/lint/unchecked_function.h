/* The rule `unchecked-function`. */
#ifndef LLGREP_LINT_UNCHECKED_FUNCTION_H
#define LLGREP_LINT_UNCHECKED_FUNCTION_H

#include "llgrep/lint/linter.h"

void lint_unchecked_functions(struct linter *linter);

#endif
