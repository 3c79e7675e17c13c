/* The finder of pass:. */
#ifndef LLGREP_MATCH_PASS_H
#define LLGREP_MATCH_PASS_H

#include "llgrep/match/matcher.h"

void find_pass(struct finder *finder);

/* Adds every name by which `pass:` selects the banner of `dump`. */
void pass_add_names(struct map *names, struct str text, const struct dump *dump);

#endif
