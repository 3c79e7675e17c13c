/* Works out in what pieces a search can take a large file. */
#ifndef LLGREP_SEARCH_REACH_H
#define LLGREP_SEARCH_REACH_H

#include "llgrep/input/pieces.h"
#include "llgrep/search/search.h"
#include "llgrep/search/sink.h"

struct piece_rules reach_rules(const struct search *search, const struct sink *sink);

/* Whether a piece's rows depend on those before it. Otherwise threads can share the pieces out. */
bool reach_needs_order(const struct sink *sink);

#endif
