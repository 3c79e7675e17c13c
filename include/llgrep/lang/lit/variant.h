/* A RUN command with `%if` has one variant for each outcome of its conditions. lit's configuration
 * decides which of them runs, so llgrep reads them all. */
#ifndef LLGREP_LANG_LIT_VARIANT_H
#define LLGREP_LANG_LIT_VARIANT_H

#include "llgrep/base/buf.h"

enum {
    MOST_CONDITIONS = 6
};

/* The distinct conditions of one command. Zero is empty. */
struct if_conditions {
    struct str items[MOST_CONDITIONS];
    size_t count;
    bool too_many; /* Those that do not fit share the outcome of the last item. */
};

/* Zero is ready for use. */
struct variant {
    struct buf text;
    VEC(size_t) origins; /* For each byte of `text`, this has its offset in the command. */
};

/* Makes the variant of `command` in which condition N holds if bit N of `truths` is set. A
 * condition that is met for the first time is added to `conditions`. */
void variant_make(struct variant *variant, struct str command, struct if_conditions *conditions,
                  unsigned truths);

#endif
