/* The finder of attr:. */
#ifndef LLGREP_MATCH_ATTR_H
#define LLGREP_MATCH_ATTR_H

#include "llgrep/match/matcher.h"

void find_attr(struct finder *finder);

/* The text of one of an outline's declarations. It goes on, at most, until the next function or
 * declaration, or until `limit`. */
struct span declaration_span(struct str text, const struct outline *outline, size_t index,
                             size_t limit);

#endif
