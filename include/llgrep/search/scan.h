/* Searches one file: reads it, evaluates the plan, and has the sink render the rows. */
#ifndef LLGREP_SEARCH_SCAN_H
#define LLGREP_SEARCH_SCAN_H

#include "llgrep/input/source.h"
#include "llgrep/input/walk.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/results.h"
#include "llgrep/search/rows.h"

/* One for each thread. */
struct scanner {
    const struct search *search;
    const struct sink *sink;
    struct source source;
    struct eval eval;
    struct rows rows;
    struct buf path;
    bool has_read; /* the file's bytes are in `source`, or else `read_error` says why not */
    int read_error;
};

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink);

/* Takes the first thing that is left in `batch`, and adds what comes of it to `results`.
 * Returns whether any more is left. */
bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results);

void scanner_free(struct scanner *scanner);

#endif
