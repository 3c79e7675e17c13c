/* The substitutions that llgrep can know: those of DEFINE, REDEFINE and %if, and those of -D. */
#ifndef LLGREP_LANG_LIT_SUBSTITUTE_H
#define LLGREP_LANG_LIT_SUBSTITUTE_H

#include "llgrep/base/map.h"

/* What -D says that lit's configuration substitutes. */
struct define {
    struct str name; /* such as `%check`, `%{run}` or `ROUNDTRIP` */
    struct str text;
};
typedef VEC(struct define) define_vec;

/* Adds `NAME=TEXT`, which is borrowed, in place of any earlier text for that name. Returns false if
 * it does not have that form. */
bool defines_add(define_vec *defines, struct str definition);

/* The name of the substitution that `text` starts with, such as `%target-os` or `%{run}`. */
struct str substitution_name(struct str text);

/* A substitution in a command, and what it became. */
struct reference {
    struct span written;
    struct span expanded;
};

/* Zero is ready for use. */
struct substitutions {
    const define_vec *defines; /* or NULL; the test's own definitions come first */
    struct map names;          /* an index into `values` */
    VEC(struct span) values;
    struct buf value_text;
    struct buf expanded;
    VEC(struct reference) references;
    size_t steps;
    bool gave_up; /* a definition refers to itself, or they grow without bound */
};

/* Leaves only `defines`, which is borrowed and may be NULL. */
void substitutions_clear(struct substitutions *substitutions, const define_vec *defines);

/* Takes `%{name} = value`. */
void substitutions_define(struct substitutions *substitutions, struct str definition);

/* Expands `command`, a span of `text`, with the definitions so far, and returns where the result is
 * in `expanded`. That span is empty if the command uses no definition. */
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
    bool too_many; /* there are more, and they are taken to hold when the last one does */
};

/* A command as it is for one outcome of its conditions. Zero is ready for use. */
struct variant {
    struct buf text;
    VEC(size_t) origins; /* for each byte of `text`, its offset in the command */
};

/* Makes `variant` what `command` becomes if just those conditions hold whose bits are set in
 * `truths`. Any condition that `conditions` lacks is added to it. */
void substitute_conditions(struct variant *variant, struct str command,
                           struct conditions *conditions, unsigned truths);

#endif
