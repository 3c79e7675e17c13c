/* Finds the definitions that their scope never uses. */
#ifndef LLGREP_LANG_USAGE_H
#define LLGREP_LANG_USAGE_H

#include "llgrep/base/map.h"
#include "llgrep/lang/outline.h"

enum {
    TYPE_BITS = 1024
};

/* Working memory. Zero is ready for use. */
struct usage {
    struct map used_here;        /* the locals that the current function uses */
    struct map used;             /* the other names that are used, each with its scope */
    VEC(uint64_t) used_metadata; /* a bit for each number that the first module uses */
    struct map functions;        /* the index of each IR function, by module and name */
    bool types[TYPE_BITS]; /* Each is set if the module defines a type whose name has that hash. */
    struct buf key, decoded;
};

/* Sets `unused` on the names of `outline` that have `sigil`, or on all of them if that is NUL. */
void usage_mark_unused(struct usage *usage, struct str text, const struct layout *layout,
                       struct outline *outline, char sigil);

void usage_free(struct usage *usage);

#endif
