/* The notes that sum up a search, and say why it may have missed something. */
#ifndef LLGREP_SEARCH_NOTES_H
#define LLGREP_SEARCH_NOTES_H

#include "llgrep/search/search.h"

/* If the search has stopped early, the notes that need all of the files are left out. */
void notes_sum_up(const struct plan *plan, const struct totals *totals, bool stopped_early);

#endif
