/* Cuts a line to a width, keeping its matches in view. */
#ifndef LLGREP_OUTPUT_ELIDE_H
#define LLGREP_OUTPUT_ELIDE_H

#include "llgrep/search/sink.h"

/* The least width that leaves room to work with. */
enum {
    LEAST_WIDTH = 20
};

/* Returns the part of the row's line to keep. Together with an ellipsis at each end that is cut, it
 * has at most `width` characters. */
struct span elide(struct str text, const struct row *row, size_t width);

#endif
