/* --like: turns pasted code into the `inst:` query that finds code like it. */
#ifndef LLGREP_QUERY_LIKE_H
#define LLGREP_QUERY_LIKE_H

#include "llgrep/base/buf.h"

struct like_result {
    const char *error; /* why there is no query; or NULL */
    size_t line; /* The error, or else the function that was taken, is on this line. It may be 0. */
    size_t left_out;        /* The root does not depend on this many instructions. */
    size_t other_functions; /* This many functions were not taken, not counting Alive2's targets. */
};

/* Adds the query for `text`, which holds functions or just some instructions. */
struct like_result like_to_query(struct buf *query, struct str text);

#endif
