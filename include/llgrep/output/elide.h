/* Cuts a line to a width, keeping its matches in view. */
#ifndef LLGREP_OUTPUT_ELIDE_H
#define LLGREP_OUTPUT_ELIDE_H

#include "llgrep/search/sink.h"

/* The least width that leaves room to work with. */
enum {
    LEAST_WIDTH = 20
};

/* The part of the row's line to keep, so that it has at most `width` characters with an ellipsis
 * at each end that is cut. Indentation goes first, then the right end; it slides right only for
 * the sake of the matches. */
struct span elide(struct str text, const struct row *row, size_t width);

#endif
