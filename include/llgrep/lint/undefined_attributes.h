/* The rule `undefined-attributes`. */
#ifndef LLGREP_LINT_UNDEFINED_ATTRIBUTES_H
#define LLGREP_LINT_UNDEFINED_ATTRIBUTES_H

#include "llgrep/lint/linter.h"

void lint_undefined_attributes(struct linter *linter);

#endif
