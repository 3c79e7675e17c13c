/* Goes through a batch, and decides for each file whether to search it whole, in pieces or not at
 * all. */
#ifndef LLGREP_SEARCH_SCAN_H
#define LLGREP_SEARCH_SCAN_H

#include "llgrep/search/scanner.h"

/* Takes the first thing that is left in `batch`, or its next piece, and adds what comes of it to
 * `results`. Returns whether any more is left. */
bool scan_step(struct scanner *scanner, struct batch *batch, struct results *results);

/* Starts on the reader's current file. While `is_cutting` holds, there is a next piece. */
void scan_first_piece(struct scanner *scanner, struct results *results);
void scan_next_piece(struct scanner *scanner, struct results *results);

/* Gives up the rest of the file that is being cut, for any thread to go on with. Returns NULL if
 * this scanner has to finish it. */
struct relay *scan_share_pieces(struct scanner *scanner);

/* Searches one piece of such a file, while other threads search its other pieces. */
void scan_lone_piece(struct scanner *scanner, const struct batch *batch, const struct piece *piece,
                     struct results *results);

#endif
