/* Merges plain alternatives such as `@a OR @b OR @c` into one term, which looks each name up in a
 * set. */
#ifndef LLGREP_QUERY_MERGE_H
#define LLGREP_QUERY_MERGE_H

#include "llgrep/query/term.h"

/* Whether a newly compiled term can be merged with others. If so, this gives its class. Two terms
 * can be merged if their classes are equal. */
bool merge_class(const struct term *term, size_t *class);

/* Makes `term` also match what `other` matches. They must be of one class. */
void merge_terms(struct term *term, const struct term *other);

#endif
