/* The finder of attr:. */
#ifndef LLGREP_MATCH_ATTR_H
#define LLGREP_MATCH_ATTR_H

#include "llgrep/match/matcher.h"

void find_attr(struct finder *finder);

#endif
