/* The finder of pass:. */
#ifndef LLGREP_MATCH_PASS_H
#define LLGREP_MATCH_PASS_H

#include "llgrep/match/matcher.h"

void find_pass(struct finder *finder);

#endif
