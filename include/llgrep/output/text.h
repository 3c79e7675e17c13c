/* The parts that the line formats are made of, in a style. */
#ifndef LLGREP_OUTPUT_TEXT_H
#define LLGREP_OUTPUT_TEXT_H

#include "llgrep/output/style.h"

#define ELLIPSIS "\xe2\x80\xa6"

/* The colours that more than one format has. */
#define COLOUR_BOLD "\033[1m"
#define COLOUR_OFF "\033[0m"

/* Adds the escape sequence of a colour, if the style has colours. */
void text_paint(struct buf *out, const struct style *style, const char *colour);

/* Adds text as it is, or escaped for a terminal. */
void text_add_safely(struct buf *out, const struct style *style, struct str text);

/* Adds a path, quoted if it could be taken for more than a path. */
void text_add_path(struct buf *out, const struct style *style, struct str path);

/* Adds a path and then `separator`, or else the bare path and NUL. */
void text_add_path_field(struct buf *out, const struct style *style, struct str path,
                         char separator);

void text_add_number(struct buf *out, const struct style *style, size_t number);

/* Adds the row's line: cut, squeezed and coloured. No newline follows. */
void text_add_line(struct buf *out, const struct style *style, struct str text,
                   const struct row *row);

#endif
