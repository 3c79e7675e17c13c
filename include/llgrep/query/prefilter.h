/* Finds the places in a file where a term might match, so that all others can be skipped. */
#ifndef LLGREP_QUERY_PREFILTER_H
#define LLGREP_QUERY_PREFILTER_H

#include "llgrep/base/find.h"
#include "llgrep/query/literals.h"

/* Zero lets everything through. It points into itself, so it must not be moved. */
struct prefilter {
    struct literals literals;
    struct needle needles[MOST_LITERALS];
};

/* A search of one text, which only moves forward. */
struct candidates {
    const struct prefilter *prefilter;
    size_t next[MOST_LITERALS];
};

/* With `escapable`, the literals are part of a name, where `\31` can stand for `1`. */
void prefilter_init(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                    bool escapable);

static inline bool prefilter_is_open(const struct prefilter *prefilter) {
    return prefilter->literals.count == 0;
}

/* Starts a search of `text`, and says whether it has any candidate. */
bool candidates_start(struct candidates *candidates, const struct prefilter *prefilter,
                      struct str text);

/* The first candidate from `offset` on, or the length of `text`. Every match overlaps a line that
 * has a candidate, and a match of a name or a token lies in a token that has one. */
size_t candidates_next(struct candidates *candidates, struct str text, size_t offset);

#endif
