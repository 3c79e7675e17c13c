/* Turns what the unifier has bound into a match. */
#ifndef LLGREP_MATCH_INST_REPORT_H
#define LLGREP_MATCH_INST_REPORT_H

#include "llgrep/match/inst/unify.h"
#include "llgrep/match/matcher.h"

/* Adds the picked part as a match, or the whole instruction if nothing is picked. The unifier's
 * context is the finder. */
void inst_add_match(const struct unifier *unifier, const struct pick *pick);

#endif
