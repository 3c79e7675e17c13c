/* What --like says when nothing matches. */
#ifndef LLGREP_CLI_LARGEST_PART_H
#define LLGREP_CLI_LARGEST_PART_H

#include "llgrep/query/like/example.h"
#include "llgrep/search/search.h"

/* Prints notes that say which largest part of the example does occur in the inputs of `search`, and
 * whether the whole example occurs with other constants. That takes further searches, so it prints
 * nothing if an input can be read only once. */
void note_largest_part(struct example *example, const struct search *search,
                       const struct term_options *options);

#endif
