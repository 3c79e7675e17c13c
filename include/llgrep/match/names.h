/* The finders of the fields that match names. */
#ifndef LLGREP_MATCH_NAMES_H
#define LLGREP_MATCH_NAMES_H

#include "llgrep/match/matcher.h"

void find_refs(struct finder *finder);
void find_defs(struct finder *finder);
void find_uses(struct finder *finder);
void find_unused(struct finder *finder);

#endif
