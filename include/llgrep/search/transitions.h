/* Follows the functions of a log from dump to dump, and finds where a query starts or stops to
 * hold. */
#ifndef LLGREP_SEARCH_TRANSITIONS_H
#define LLGREP_SEARCH_TRANSITIONS_H

#include "llgrep/base/map.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/sink.h"

/* What a log has shown of one function so far. */
struct followed_function {
    struct span name; /* It lies in the tracker's `names`, and is empty if no dump has given it. */
    size_t last_dump; /* The number of the last dump that showed it, from 1. */
    uint64_t body;    /* The hash of its body, by which a diff that has no name is known; or 0. */
    bool holds;
};

/* Zero is the start of a log. */
struct tracker {
    VEC(struct followed_function) functions;
    struct map names; /* This has the index of each function that has a name. */
    /* These are the functions for which the query has held since the last module. */
    VEC(size_t) holding;
    size_t next_body;  /* The function to try first for a diff that has no name. */
    size_t dumps;      /* How many dumps have been followed. */
    struct buf module; /* The first line of the last dump of a whole module. */
    bool has_module;
    bool has_machine_code;  /* Machine code has followed that dump. */
    bool has_inner_modules; /* A module of MLIR has had others in it. */
    span_vec spans;
    struct transitions found;
    struct buf name;
};

/* Goes on through the text that `eval` has evaluated a `func()` on, whose first line has `number`.
 * It fills `found`, and drops the matches of the functions that had some before. Returns how many
 * functions had matches in their first dump, which may then have been in the input. */
size_t tracker_follow(struct tracker *tracker, struct eval *eval, size_t number);

/* Makes it ready for another log. */
void tracker_reset(struct tracker *tracker);

void tracker_free(struct tracker *tracker);

#endif
