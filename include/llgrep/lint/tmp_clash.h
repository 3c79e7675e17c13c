/* The rule `tmp-clash`. */
#ifndef LLGREP_LINT_TMP_CLASH_H
#define LLGREP_LINT_TMP_CLASH_H

#include "llgrep/lint/linter.h"

void lint_tmp_clashes(struct linter *linter);

#endif
