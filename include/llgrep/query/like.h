/* --like: turns pasted code into the `inst:` query that finds code like it. */
#ifndef LLGREP_QUERY_LIKE_H
#define LLGREP_QUERY_LIKE_H

#include "llgrep/base/buf.h"

struct like_result {
    const char *error; /* why there is no query; or NULL */
};

/* Adds the query for `text`, which holds functions or just some instructions. */
struct like_result like_to_query(struct buf *query, struct str text);

#endif
