/* Literal text that every match must contain. */
#ifndef LLGREP_QUERY_LITERALS_H
#define LLGREP_QUERY_LITERALS_H

#include "llgrep/base/arena.h"
#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

enum {
    LONGEST_LITERAL = 32 /* A longer literal is cut. A match must contain its start too. */
};

struct literal {
    char bytes[LONGEST_LITERAL];
    size_t len;
};

/* Every match contains at least one of these. If the count is zero, nothing is known. */
struct literals {
    struct literal only;
    /* Unless this is NULL, it holds them in place of `only`. It is borrowed. */
    struct literal *several;
    size_t count;
    bool caseless; /* The regex may ignore case, because it has a flag such as (?i). */
};

static inline struct str literal_str(const struct literal *literal) {
    return (struct str){literal->bytes, literal->len};
}

static inline struct str literals_at(const struct literals *literals, size_t index) {
    return literal_str(literals->several ? &literals->several[index] : &literals->only);
}

/* The length of the shortest literal. The longer that is, the better they filter. */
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
