/* Literal text that every match must contain. */
#ifndef LLGREP_QUERY_LITERALS_H
#define LLGREP_QUERY_LITERALS_H

#include "llgrep/base/arena.h"
#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

enum {
    LONGEST_LITERAL = 32 /* a longer one is cut: its start is required too */
};

struct literal {
    char bytes[LONGEST_LITERAL];
    size_t len;
};

/* Every match contains at least one of these. A count of zero says nothing. */
struct literals {
    struct literal only;
    struct literal *several; /* in place of that, if there are more; in some arena */
    size_t count;
    bool caseless; /* the regex may turn on (?i) by itself */
};

static inline struct str literal_str(const struct literal *literal) {
    return (struct str){literal->bytes, literal->len};
}

static inline struct str literals_at(const struct literals *literals, size_t index) {
    return literal_str(literals->several ? &literals->several[index] : &literals->only);
}

/* How good a filter the literals make: the length of the shortest. */
size_t literals_strength(const struct literals *literals);

/* Replaces `best` with `text` alone if that makes the better filter, and says whether it did. */
bool literals_offer(struct literals *best, struct str text);

/* Replaces the literal at `index` with `piece`, which is a part of it. */
void literals_shorten(struct literals *literals, size_t index, struct str piece);

typedef VEC(struct literal) literal_vec;

/* The literals of a list, which they borrow. */
static inline struct literals literals_of(const literal_vec *list) {
    return (struct literals){.several = list->items, .count = list->len};
}

/* The same, but the literals are copied into `arena`. */
struct literals literals_copy(struct arena *arena, const literal_vec *list);

/* Adds the literals to a list, and says whether there were any. */
bool literals_add_to(literal_vec *list, const struct literals *literals);

#endif
