/* What the index knows of a text: a Bloom filter of the runs of four name characters that it has,
 * in lower case, and which characters its escapes may spell. */
#ifndef LLGREP_INDEX_SUMMARY_H
#define LLGREP_INDEX_SUMMARY_H

#include "llgrep/query/prefilter.h"

struct summary {
    uint64_t escapes;
    struct str filter; /* a multiple of eight bytes, and not empty */
};

/* Working memory. Zero is ready for use. */
struct summariser {
    uint8_t *seen; /* a bit for each gram */
    VEC(uint32_t) grams;
    struct buf filter;
};

/* It lasts until the next is made. */
struct summary summary_make(struct summariser *summariser, struct str text);

/* False only if the text has no candidate of the prefilter that could be a match. */
bool summary_may_have(const struct summary *summary, const struct prefilter *prefilter);

void summariser_free(struct summariser *summariser);

#endif
