/* The finder of code:, ir: and mir:, whose matches never span lines. */
#ifndef LLGREP_MATCH_CODE_H
#define LLGREP_MATCH_CODE_H

#include "llgrep/match/matcher.h"

void find_code(struct finder *finder);

#endif
