/* Literal text that every match must contain. */
#ifndef LLGREP_QUERY_LITERALS_H
#define LLGREP_QUERY_LITERALS_H

#include "llgrep/base/str.h"

enum {
    MOST_LITERALS = 8,
    LONGEST_LITERAL = 32, /* a longer one is cut: its start is required too */
};

struct literal {
    char bytes[LONGEST_LITERAL];
    size_t len;
};

/* Every match contains at least one of these. A count of zero says nothing. */
struct literals {
    struct literal items[MOST_LITERALS];
    size_t count;
    bool caseless; /* the regex may turn on (?i) by itself */
};

static inline struct str literal_str(const struct literal *literal) {
    return (struct str){literal->bytes, literal->len};
}

/* How good a filter the literals make: the length of the shortest. */
size_t literals_strength(const struct literals *literals);

/* Replaces `best` with `text` alone if that makes the better filter, and says whether it did. */
bool literals_offer(struct literals *best, struct str text);

#endif
