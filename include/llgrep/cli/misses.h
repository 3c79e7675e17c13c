/* Notes on what a search may have missed because of how it was asked for. */
#ifndef LLGREP_CLI_MISSES_H
#define LLGREP_CLI_MISSES_H

#include "llgrep/cli/options.h"
#include "llgrep/search/search.h"

/* Call this after a search that had no error. */
void note_misses(const struct options *options, const struct search *search,
                 const struct totals *totals);

#endif
