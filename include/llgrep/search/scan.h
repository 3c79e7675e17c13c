/* Searches one file, or one piece of it: evaluates the plan, and has the sink render the rows. */
#ifndef LLGREP_SEARCH_SCAN_H
#define LLGREP_SEARCH_SCAN_H

#include "llgrep/input/pieces.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/reader.h"
#include "llgrep/search/rows.h"
#include "llgrep/search/transitions.h"

/* How far the rows of a file have come, from piece to piece. Offsets are in the whole. */
struct progress_in_file {
    uint64_t searched, listed;
    uint64_t last_hit; /* the end of the last matching row */
    size_t rows;       /* matching ones */
};

/* One for each thread. */
struct scanner {
    const struct search *search;
    const struct sink *sink;
    struct piece_rules rules;
    struct reader reader;
    struct eval eval;
    struct eval old_eval; /* of a file as it was before a change */
    struct rows rows;
    struct tracker tracker;
    struct summariser summariser;

    struct cutter cutter;
    bool is_cutting; /* the current file has more pieces */
    struct progress_in_file progress;
};

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink);

/* Takes the first thing that is left in `batch`, or its next piece, and adds what comes of it to
 * `results`. Returns whether any more is left. */
bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results);

/* Searches one piece of the root that `batch` is, apart from the others. */
void scanner_take_piece(struct scanner *scanner, const struct batch *batch,
                        const struct piece *piece, struct results *results);

void scanner_free(struct scanner *scanner);

#endif
