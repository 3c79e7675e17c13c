/* The finder of inst:. */
#ifndef LLGREP_MATCH_INST_FIND_H
#define LLGREP_MATCH_INST_FIND_H

#include "llgrep/match/matcher.h"

void find_inst(struct finder *finder);

#endif
