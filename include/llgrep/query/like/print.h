/* Writes the `inst:` query that finds code like a part of an example. */
#ifndef LLGREP_QUERY_LIKE_PRINT_H
#define LLGREP_QUERY_LIKE_PRINT_H

#include "llgrep/query/like/part.h"

enum constants {
    /* Constants are kept, but the 31 of an `i32` also matches the 63 of an `i64`. */
    CONSTANTS_KEPT,
    CONSTANTS_FREE, /* Any number will do. */
};

void part_print(struct buf *query, struct example *example, const struct example_part *part,
                enum constants constants);

#endif
