/* The substitutions that llgrep can know: those of DEFINE and REDEFINE, and those of -D. */
#ifndef LLGREP_LANG_LIT_SUBSTITUTE_H
#define LLGREP_LANG_LIT_SUBSTITUTE_H

#include "llgrep/base/map.h"

/* A substitution of lit's configuration, as -D gives it. */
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

/* Where a command has a substitution, and where `expanded` has the text that it became. */
struct reference {
    struct span written;
    struct span expanded;
};

/* Zero is ready for use. */
struct substitutions {
    const define_vec *defines; /* This may be NULL. The test's own definitions win. */
    struct map names;          /* For each name, this has an index into `values`. */
    VEC(struct span) values;   /* spans of `value_text` */
    struct buf value_text;
    struct buf expanded;
    VEC(struct reference) references;
    size_t steps;
    bool gave_up; /* A definition refers to itself, or the expansions have grown too large. */
};

/* Forgets the definitions of the last test. `defines` is borrowed, and may be NULL. */
void substitutions_clear(struct substitutions *substitutions, const define_vec *defines);

/* Takes `%{name} = value`. */
void substitutions_define(struct substitutions *substitutions, struct str definition);

/* Expands `command`, a span of `text`, with the definitions so far, and returns where the result is
 * in `expanded`. That span is empty if the command uses no definition. */
struct span substitutions_expand(struct substitutions *substitutions, struct str text,
                                 struct span command);

void substitutions_free(struct substitutions *substitutions);

#endif
