/* Finds the places in a file where a term might match, so that all others can be skipped. */
#ifndef LLGREP_QUERY_PREFILTER_H
#define LLGREP_QUERY_PREFILTER_H

#include "llgrep/base/buf.h"
#include "llgrep/base/find.h"
#include "llgrep/base/map.h"
#include "llgrep/base/needle_set.h"
#include "llgrep/query/literals.h"

enum {
    MOST_NEEDLES = 2, /* For more literals than this, one pass for all is faster. */
    MOST_SCANS = SIEVE_BYTES + 1,
};

/* Zero lets everything through. */
struct prefilter {
    literal_vec literals;
    bool caseless;
    bool escapable; /* The literals are part of a name, where `\31` can stand for `1`. */

    /* A search makes this many scans. A few literals each have a needle. More have one set for the
     * long ones and one for each short length, and a last scan finds the escapes. */
    size_t scan_count;
    struct needle needles[MOST_NEEDLES];
    struct needle_set *sets[MOST_SCANS];
    /* If only these globals can match, `global_scan` may take the place of the sets. */
    const struct map *globals;
    struct buf alphabet; /* The bytes that occur in the literals. */
};

/* A search of one text, which only moves forward. */
struct candidates {
    const struct prefilter *prefilter;
    /* The next candidate of each scan. */
    size_t next[MOST_SCANS];
};

void prefilter_add(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                   bool escapable);

/* Adds all the literals of `other`, which is not open. */
void prefilter_absorb(struct prefilter *prefilter, const struct prefilter *other);

/* Prepares the scans. Call this once, after the last literal has been added. */
void prefilter_prepare(struct prefilter *prefilter);

/* An open prefilter has no literals, and so lets everything through. */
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
