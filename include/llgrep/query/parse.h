/* Reads a query. */
#ifndef LLGREP_QUERY_PARSE_H
#define LLGREP_QUERY_PARSE_H

#include "llgrep/query/query.h"

/* Returns NULL and sets `problem` if `source` is no query. If it is one, but probably not the one
 * that was meant, adds advice to `hint`. */
struct query *query_parse(struct str source, struct problem *problem, struct buf *hint);

#endif
