/* Merges the plain alternatives of one field into one term, which looks a name up in a set. */
#ifndef LLGREP_QUERY_MERGE_H
#define LLGREP_QUERY_MERGE_H

#include "llgrep/query/term.h"

/* Whether `term`, which is as it was compiled, can be merged with others. If so, gives a number
 * that those have too. */
bool merge_class(const struct term *term, size_t *class);

/* Lets `term` also match what `other`, of its class, does. */
void merge_terms(struct term *term, const struct term *other);

#endif
