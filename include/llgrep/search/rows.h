/* Turns a file's matches into numbered rows, with their context. */
#ifndef LLGREP_SEARCH_ROWS_H
#define LLGREP_SEARCH_ROWS_H

#include "llgrep/lang/document.h"
#include "llgrep/search/patch.h"
#include "llgrep/search/row.h"

typedef VEC(struct row) row_vec;

/* Replaces `rows`, and returns how many of them match. Unless `patched` is NULL, only the lines
 * that it adds can. The rows point into `matches`, which is rearranged. */
size_t rows_build(row_vec *rows, struct document *document, match_vec *matches,
                  const struct row_options *options, const struct patched_file *patched);

#endif
