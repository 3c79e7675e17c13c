/* Writes the `inst:` query that finds code like a part of an example. */
#ifndef LLGREP_QUERY_LIKE_PRINT_H
#define LLGREP_QUERY_LIKE_PRINT_H

#include "llgrep/query/like/part.h"

enum constants {
    CONSTANTS_KEPT, /* Those that depend on the width also match their counterparts. */
    CONSTANTS_FREE, /* Any number will do. */
};

void part_print(struct buf *query, struct example *example, const struct example_part *part,
                enum constants constants);

#endif
