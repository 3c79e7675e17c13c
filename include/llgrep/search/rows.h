/* Turns a file's matches into numbered rows, with their context. */
#ifndef LLGREP_SEARCH_ROWS_H
#define LLGREP_SEARCH_ROWS_H

#include "llgrep/input/series.h"
#include "llgrep/lang/document.h"
#include "llgrep/search/sink.h"

/* The start of a line, and its number. */
struct position {
    size_t offset;
    size_t number;
};

/* A line that is to be a matching row. */
struct hit {
    struct position line;
    struct range matches; /* indexes */
};

/* Zero is ready for use, and building again reuses the memory. */
struct rows {
    size_t lines_before; /* how many lines of the file come before a piece */
    size_t listed;       /* An earlier piece has given the rows of this many bytes of the text. */
    VEC(struct row) list;
    VEC(struct mark) marks;
    VEC(struct hit) hits;
    VEC(struct span) shown; /* other text whose lines are to be context, in order of its starts */
};

/* Builds the rows of sorted matches, which they borrow, and returns how many of them match. Unless
 * `patched` is NULL, only the lines that it adds can. Matches that get no row are dropped. */
size_t rows_build(struct rows *rows, struct document *document, match_vec *matches,
                  const struct row_options *options, const struct patched_file *patched);

/* How many lines of `text` have any of the sorted matches, up to `most`. */
size_t rows_count(struct str text, const match_vec *matches, size_t most);

/* The number and the line of `offset`, as a row without marks. It counts lines from `row`, which
 * should be near. */
struct row row_near(struct str text, const struct row *row, size_t offset);

void rows_free(struct rows *rows);

#endif
