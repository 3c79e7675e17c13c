/* Alive2 prints IR in a notation of its own: `%#3 = umax i8 noundef %x, { 1, 1 }`. */
#ifndef LLGREP_QUERY_LIKE_ALIVE_H
#define LLGREP_QUERY_LIKE_ALIVE_H

#include "llgrep/base/buf.h"

/* Adds `text` with that notation turned into IR, line for line. Any other text stays as it is. In
 * bare instructions, what follows `=>` is the result of the transformation, and is left out. */
void alive_to_ir(struct buf *out, struct str text);

#endif
