/* The finders of the fields that match words outside code too. */
#ifndef LLGREP_MATCH_TEXT_H
#define LLGREP_MATCH_TEXT_H

#include "llgrep/match/matcher.h"

void find_full(struct finder *finder);
void find_comment(struct finder *finder);

#endif
