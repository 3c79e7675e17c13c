/* Runs a plan over files, on all processors, and hands their rows to a sink in path order. */
#ifndef LLGREP_SEARCH_POOL_H
#define LLGREP_SEARCH_POOL_H

#include "llgrep/search/search.h"
#include "llgrep/search/sink.h"

struct totals search_run(const struct search *search, struct sink *sink);

#endif
