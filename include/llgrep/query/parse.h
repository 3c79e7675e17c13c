/* Reads a query. */
#ifndef LLGREP_QUERY_PARSE_H
#define LLGREP_QUERY_PARSE_H

#include "llgrep/query/query.h"

/* Returns NULL and sets `problem` if `source` is not a valid query. If it is valid but probably not
 * what was meant, this puts advice into `hint`, unless that has some already. */
struct query *query_parse(struct str source, struct problem *problem, struct buf *hint);

#endif
