/* Leads from a term to the finder of its field. */
#ifndef LLGREP_MATCH_TERMS_H
#define LLGREP_MATCH_TERMS_H

#include "llgrep/match/matcher.h"

/* Adds the matches of the finder's term, which is not a `path:` term. */
void find_term(struct finder *finder);

bool term_takes_path(const struct term *term, struct matcher *matcher, struct str path);

#endif
