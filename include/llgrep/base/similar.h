/* Pairs the items of two lists by how much they have in common, as renamed files and functions are
 * paired. An item is a bag of hashes, such as those of its lines. */
#ifndef LLGREP_BASE_SIMILAR_H
#define LLGREP_BASE_SIMILAR_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

#include <stdint.h>

/* Zero is an empty list. */
struct bags {
    VEC(uint64_t) hashes;
    VEC(size_t) ends; /* The index in `hashes` at which each bag ends. */
};

/* Makes a bag of the hashes that have been pushed since the last one. */
void bags_close(struct bags *bags);

/* How much of the two bags is common to them, from 0 to 100. Two empty ones have nothing. */
unsigned bags_likeness(const struct bags *olds, size_t old, const struct bags *news, size_t new);

/* For each of `news`, the index of its partner among `olds`, or NO_INDEX; for the caller to free.
 * Partners have half or more in common. The most alike are paired first, and then those that keep
 * their place in the list. */
size_t *bags_pair(const struct bags *olds, const struct bags *news);

void bags_free(struct bags *bags);

#endif
