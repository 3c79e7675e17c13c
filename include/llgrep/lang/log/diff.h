/* The dumps of `-print-changed=diff` and `cdiff`. Each line opens with `-`, `+` or a blank, and a
 * function is shown without its header. */
#ifndef LLGREP_LANG_LOG_DIFF_H
#define LLGREP_LANG_LOG_DIFF_H

#include "llgrep/base/buf.h"
#include "llgrep/lang/log/banner.h"

/* Makes `out` a copy of `text` in which each such dump shows only its new side. The removed lines,
 * the `+` signs and the colours become blanks, so every byte keeps its offset. */
void diff_new_sides(struct buf *out, struct str text, const dump_vec *dumps);

enum diff_side {
    SIDE_OLD,
    SIDE_NEW,
};

/* Hashes one side of some lines of a diff. The same lines in a plain dump have the same hash. It
 * ignores what changes from one dump to the next: blanks, comments, and the numbers of metadata and
 * attributes. */
uint64_t diff_hash_side(struct str lines, enum diff_side side);

#endif
