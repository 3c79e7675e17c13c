/* Measures how near a word is to a keyword or a prefix. */
#ifndef LLGREP_LANG_LIT_SLIPS_H
#define LLGREP_LANG_LIT_SLIPS_H

#include "llgrep/base/str.h"

enum {
    TOO_MANY_SLIPS = 3
};

/* The same as `str_distance`, but it stops counting at TOO_MANY_SLIPS, and so is much faster. */
size_t slips_between(struct str a, struct str b);

#endif
