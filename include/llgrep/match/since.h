/* Tells the matches that a change has brought from those that a file already had. */
#ifndef LLGREP_MATCH_SINCE_H
#define LLGREP_MATCH_SINCE_H

#include "llgrep/match/eval.h"

/* Drops the matches of `new` that `old` has too. Both have evaluated one plan, each on a version of
 * one file. */
void since_drop_old_matches(struct eval *new, struct eval *old);

#endif
