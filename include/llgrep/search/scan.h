/* Searches one file: reads it, evaluates the plan, and has the sink render the rows. */
#ifndef LLGREP_SEARCH_SCAN_H
#define LLGREP_SEARCH_SCAN_H

#include "llgrep/input/walk.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/reader.h"
#include "llgrep/search/results.h"
#include "llgrep/search/rows.h"

/* One for each thread. */
struct scanner {
    const struct search *search;
    const struct sink *sink;
    struct reader reader;
    struct eval eval;
    struct eval old_eval; /* of a file as it was before a change */
    struct rows rows;
};

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink);

/* Takes the first thing that is left in `batch`, and adds what comes of it to `results`.
 * Returns whether any more is left. */
bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results);

void scanner_free(struct scanner *scanner);

#endif
