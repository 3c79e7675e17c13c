/* A unified diff of two texts, by the system's `diff`. It writes no file. */
#ifndef LLGREP_GATE_DIFF_H
#define LLGREP_GATE_DIFF_H

#include "llgrep/base/buf.h"

struct diff_side {
    const char *label;
    struct str text;
};

/* Adds the diff of two texts that differ. Fails if `diff` cannot be run. */
bool diff_unified(struct buf *out, struct diff_side before, struct diff_side after);

#endif
