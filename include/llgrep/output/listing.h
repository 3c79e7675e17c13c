/* The formats that people read and that line tools take. */
#ifndef LLGREP_OUTPUT_LISTING_H
#define LLGREP_OUTPUT_LISTING_H

#include "llgrep/output/style.h"

format_function format_listing, format_grep, format_vimgrep, format_paths, format_counts;

/* Adds the line that opens a listing, and the blank line after it. */
void format_listing_header(struct buf *out, const struct style *style);

/* Adds what comes before the rows of a file, which `format_listing` leaves out for a piece. */
void format_file_heading(struct buf *out, const struct style *style, struct str path);

/* Adds what stands between the rows of two files. */
void format_file_gap(struct buf *out, const struct style *style);

#endif
