/* Follows the functions of a log from dump to dump, and finds where a query starts or stops to
 * hold. */
#ifndef LLGREP_SEARCH_TRANSITIONS_H
#define LLGREP_SEARCH_TRANSITIONS_H

#include "llgrep/base/map.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/sink.h"

/* Zero is the start of a log. */
struct tracker {
    /* For each function by name, the last dump in which the query held, or 0 if it does not hold.
     */
    struct map functions;
    VEC(size_t) holding;    /* The indexes of those for which it has held since the last module. */
    size_t dumps;           /* How many dumps have been followed. */
    struct buf module;      /* The first line of the last dump of a whole module. */
    bool has_machine_code;  /* Machine code has followed that dump. */
    bool has_inner_modules; /* A module of MLIR has had others in it. */
    span_vec spans;
    struct transitions found;
    struct buf name;
};

/* Goes on through the text that `eval` has evaluated a `func()` on, whose first line has `number`.
 * It fills `found`, and drops the matches of the functions that had some before. */
void tracker_follow(struct tracker *tracker, struct eval *eval, size_t number);

/* Makes it ready for another log. */
void tracker_reset(struct tracker *tracker);

void tracker_free(struct tracker *tracker);

#endif
