/* Tells the matches that a change has brought from those that a file already had. */
#ifndef LLGREP_MATCH_SINCE_H
#define LLGREP_MATCH_SINCE_H

#include "llgrep/match/eval.h"

/* Sets `is_old[i]` if `old` also has the match `i` of `new`, and leaves the other flags alone. Both
 * have evaluated the same plan, each on one version of a file. In a merge, call it for each parent.
 */
void since_mark_old_matches(struct eval *new, struct eval *old, bool *is_old);

/* Drops the matches that are marked in `is_old`. */
void since_drop_marked(struct eval *new, const bool *is_old);

#endif
