/* The finder of lint:. */
#ifndef LLGREP_MATCH_LINT_H
#define LLGREP_MATCH_LINT_H

#include "llgrep/match/matcher.h"

void find_lint(struct finder *finder);

#endif
