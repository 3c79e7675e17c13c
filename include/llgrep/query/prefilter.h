/* Finds the places in a file where a term might match, so that all others can be skipped. */
#ifndef LLGREP_QUERY_PREFILTER_H
#define LLGREP_QUERY_PREFILTER_H

#include "llgrep/base/buf.h"
#include "llgrep/base/find.h"
#include "llgrep/base/map.h"
#include "llgrep/base/needle_set.h"
#include "llgrep/query/literals.h"

enum {
    MOST_NEEDLES = 2, /* for more literals, one pass for all is faster */
    MOST_SCANS = SIEVE_BYTES + 1,
};

/* Zero lets everything through. */
struct prefilter {
    literal_vec literals;
    bool caseless;
    bool escapable; /* the literals are part of a name, where `\31` can stand for `1` */

    /* Either a needle for each literal, or a set for the long literals and one for each short
     * length, and then a scan for escapes. */
    size_t scan_count;
    struct needle needles[MOST_NEEDLES];
    struct needle_set *sets[MOST_SCANS];
    /* If only these globals can match, a scan for them may take the place of the sets. */
    const struct map *globals;
    struct buf alphabet; /* the bytes of the literals */
};

/* A search of one text, which only moves forward. */
struct candidates {
    const struct prefilter *prefilter;
    size_t next[MOST_SCANS];
};

void prefilter_add(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                   bool escapable);

/* Adds all the literals of `other`, which is not open. */
void prefilter_absorb(struct prefilter *prefilter, const struct prefilter *other);

/* Makes it ready, once it has its literals. */
void prefilter_prepare(struct prefilter *prefilter);

static inline bool prefilter_is_open(const struct prefilter *prefilter) {
    return prefilter->literals.len == 0;
}

/* Adds those bytes of `text` that `alphabet` does not have yet. */
void alphabet_add(struct buf *alphabet, struct str text);

/* The first escape from `offset` on that could spell a byte of `alphabet`, or the length. */
size_t find_escape(struct str alphabet, struct str text, size_t offset);

/* Starts a search of `text`, and says whether it has any candidate. */
bool candidates_start(struct candidates *candidates, const struct prefilter *prefilter,
                      struct str text);

/* The first candidate from `offset` on, or the length of `text`. Every match overlaps a line that
 * has a candidate, and a match of a name or a token lies in a token that has one. */
size_t candidates_next(struct candidates *candidates, struct str text, size_t offset);

void prefilter_free(struct prefilter *prefilter);

#endif
