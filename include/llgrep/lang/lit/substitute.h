/* The substitutions that a test itself controls: DEFINE, REDEFINE and %if. */
#ifndef LLGREP_LANG_LIT_SUBSTITUTE_H
#define LLGREP_LANG_LIT_SUBSTITUTE_H

#include "llgrep/base/map.h"

/* A `%{name}` in a command, and what it became. */
struct reference {
    struct span written;
    struct span expanded;
};

/* Zero is ready for use. */
struct substitutions {
    struct map names; /* an index into `values` */
    VEC(struct span) values;
    struct buf value_text;
    struct buf expanded;
    VEC(struct reference) references;
    size_t steps;
    bool gave_up; /* a definition refers to itself, or they grow without bound */
};

void substitutions_clear(struct substitutions *substitutions);

/* Takes `%{name} = value`. */
void substitutions_define(struct substitutions *substitutions, struct str definition);

/* Adds the `command` in `text` to `expanded`, by the definitions so far, and returns where. It adds
 * nothing if the command uses none. */
struct span substitutions_expand(struct substitutions *substitutions, struct str text,
                                 struct span command);

void substitutions_free(struct substitutions *substitutions);

enum {
    MOST_CONDITIONS = 6
};

/* The conditions of a command's `%if`s, which lit's configuration decides. Zero is none yet. */
struct conditions {
    struct str items[MOST_CONDITIONS];
    size_t count;
    bool too_many; /* the further ones go with the last */
};

/* Adds `command` as it is if the conditions hold whose bits are set in `truths`. Those that it has
 * are added to `conditions`. */
void substitute_conditions(struct buf *out, struct str command, struct conditions *conditions,
                           unsigned truths);

#endif
