/* Searches a large file or a stream piece by piece, for the rows that the whole would give. */
#ifndef LLGREP_SEARCH_SCAN_PIECES_H
#define LLGREP_SEARCH_SCAN_PIECES_H

#include "llgrep/search/scanner.h"

/* Starts on the reader's current file. While `is_cutting` holds, there is a next piece. */
void scan_first_piece(struct scanner *scanner, struct results *results);
void scan_next_piece(struct scanner *scanner, struct results *results);

/* Searches one piece of the root that `batch` is, apart from the others. */
void scan_lone_piece(struct scanner *scanner, const struct batch *batch, const struct piece *piece,
                     struct results *results);

#endif
