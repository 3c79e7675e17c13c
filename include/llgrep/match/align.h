/* Works out which lines of a new text are lines of an old one, edited or moved. */
#ifndef LLGREP_MATCH_ALIGN_H
#define LLGREP_MATCH_ALIGN_H

#include "llgrep/base/similar.h"

typedef VEC(struct str) line_vec;

/* Adds the words of `line` to the open bag. Names count only `with_names`. */
void align_add_words(struct bags *bags, struct str line, bool with_names);

/* The first word of `line` that is no name, such as its opcode. */
struct str align_head(struct str line);

/* For each of `news`, the index of the one in `olds` that it comes from, or NO_INDEX; for the
 * caller to free. An edited line keeps its place among the others, and a moved line its text. */
size_t *align_lines(const line_vec *olds, const line_vec *news);

#endif
