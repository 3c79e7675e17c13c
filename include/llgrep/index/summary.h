/* What the index knows of a text: a Bloom filter of the runs of four name characters that it has,
 * in lower case, and which characters its escapes may spell. */
#ifndef LLGREP_INDEX_SUMMARY_H
#define LLGREP_INDEX_SUMMARY_H

#include "llgrep/lang/section.h"
#include "llgrep/query/prefilter.h"

struct summary {
    uint64_t escapes;
    struct str filter; /* a multiple of eight bytes, and not empty */
    /* The text was read as a file of the first language, and turned out to have the second set. */
    enum language_id read_as;
    unsigned languages;
};

/* Working memory. Zero is ready for use. */
struct summariser {
    uint8_t *seen; /* a bit for each gram */
    VEC(uint32_t) grams;
    struct buf filter;
    uint64_t escapes;
    bool has_numbered_escape; /* In YAML, `\x41` and its kin may spell any character. */
};

/* Takes the next whole lines of a text. */
void summariser_add(struct summariser *summariser, struct str lines);

/* Gives the summary of all that has been added, and starts afresh. It lasts until the next. */
struct summary summariser_finish(struct summariser *summariser, enum language_id read_as,
                                 unsigned languages);

/* Takes both steps for a whole text of any language. */
struct summary summary_make(struct summariser *summariser, struct str text);

/* False only if the text has no candidate of the prefilter that could be a match. */
bool summary_may_have(const struct summary *summary, const struct prefilter *prefilter);

void summariser_free(struct summariser *summariser);

#endif
