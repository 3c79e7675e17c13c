/* Fast search for any number of literals in one pass. It ignores case and the end of a long
 * literal, so it finds every place that has one, and a few more. */
#ifndef LLGREP_BASE_NEEDLE_SET_H
#define LLGREP_BASE_NEEDLE_SET_H

#include "llgrep/base/simd/kernel.h"
#include "llgrep/base/str.h"

struct needle_set;

/* The literals are not empty, and are not kept. The search is slower if one has fewer than
 * SIEVE_BYTES. */
struct needle_set *needle_set_make(const struct str *literals, size_t count,
                                   const struct kernel *kernel);

/* Whether it can use vectors, which makes it several times as fast. */
bool needle_set_is_sieved(const struct needle_set *set);

/* An offset from `offset` on that lies in a find, or the length of `text`. No literal lies wholly
 * between the two. */
size_t needle_set_find(const struct needle_set *set, struct str text, size_t offset);

/* Sets `found[i]` for each literal that is found. Every flag must be false at first. */
void needle_set_mark(const struct needle_set *set, struct str text, bool *found);

/* `set` may be NULL. */
void needle_set_free(struct needle_set *set);

#endif
