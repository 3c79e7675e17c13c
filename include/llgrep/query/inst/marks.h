/* The marks of a pattern are `|`, `NOT` and `pick(...)`. They are taken out before a language's
 * parser sees the pattern. Each is remembered with the place of the lexemes that it applies to. */
#ifndef LLGREP_QUERY_INST_MARKS_H
#define LLGREP_QUERY_INST_MARKS_H

#include "llgrep/lang/lexeme.h"

enum mark_kind {
    MARK_CHOICE, /* `a|b|c`. Only `a` stays in the pattern. */
    MARK_NOT,
    MARK_PICK,
};

struct inst_mark {
    enum mark_kind kind;
    const char *place;             /* Where the first `|`, the `NOT` or the `pick` stands. */
    const char *first, *last;      /* Where the first and the last of its lexemes start. */
    const struct lexemes *options; /* All the options of a choice, including the first. */
    size_t option_count;
    bool is_used;
    bool is_settled; /* One of its options is being compiled, so `marks_find` skips it. */
};

/* Set `arena`, and zero the rest. */
struct inst_marks {
    struct arena *arena;
    VEC(struct inst_mark) list;
    const char *error, *error_place;
};

/* Returns one step of a pattern without its marks. If they are malformed, this sets `error`. */
struct lexemes marks_strip(struct inst_marks *marks, struct lexemes step);

/* The mark of that kind that starts at `first`, or NULL. */
struct inst_mark *marks_find(const struct inst_marks *marks, enum mark_kind kind,
                             const struct lexeme *first);

/* Whether a `NOT` stands before `first`. If so, it counts as used. */
bool marks_take_not(const struct inst_marks *marks, const struct lexeme *first);

/* Whether `pick(...)` goes around just `part`. If so, it counts as used. */
bool marks_take_pick(const struct inst_marks *marks, struct lexemes part);

/* Copies `part`, with `option` in place of the first option of `choice`. That first option starts
 * at `at`. */
struct lexemes marks_substitute(const struct inst_marks *marks, struct lexemes part,
                                const struct lexeme *at, const struct inst_mark *choice,
                                struct lexemes option);

/* Sets `error` if a mark was never used, which means that it stands in the wrong place. */
void marks_require_used(struct inst_marks *marks);

#endif
