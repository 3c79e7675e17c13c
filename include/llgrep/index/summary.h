/* What the index knows of a text. A gram is four name characters in a row, in lower case: `%Tmp10`
 * has `tmp1` and `mp10`. A summary is a Bloom filter of the text's grams, and the set of characters
 * that its escapes may spell. */
#ifndef LLGREP_INDEX_SUMMARY_H
#define LLGREP_INDEX_SUMMARY_H

#include "llgrep/lang/section.h"
#include "llgrep/query/prefilter.h"

struct summary {
    uint64_t escapes;
    struct str filter;        /* Its size is a multiple of eight bytes, and never 0. */
    enum language_id read_as; /* The language that the file was taken to be. */
    unsigned languages;       /* The set of languages that it turned out to contain. */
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

/* Gives the summary of all that has been added, and starts afresh. The summary is valid until this
 * is called again. */
struct summary summariser_finish(struct summariser *summariser, enum language_id read_as,
                                 unsigned languages);

/* Takes both steps for a whole text of any language. */
struct summary summary_make(struct summariser *summariser, struct str text);

/* Returns false only if the text has none of the prefilter's literals, in any spelling. */
bool summary_may_have(const struct summary *summary, const struct prefilter *prefilter);

void summariser_free(struct summariser *summariser);

#endif
