/* The finders of the fields that match RUN lines and FileCheck directives. */
#ifndef LLGREP_MATCH_LIT_H
#define LLGREP_MATCH_LIT_H

#include "llgrep/match/matcher.h"

void find_run(struct finder *finder);
void find_check(struct finder *finder);
void find_dead(struct finder *finder);

#endif
