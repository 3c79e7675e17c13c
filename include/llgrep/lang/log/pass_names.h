/* A banner names a pass by its class, and a `-passes=` pipeline has other names for it. */
#ifndef LLGREP_LANG_LOG_PASS_NAMES_H
#define LLGREP_LANG_LOG_PASS_NAMES_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"

/* Adds the other names of the pass that a banner calls `pass`, with a space between each two. Those
 * of `PromotePass` include `Promote` and `mem2reg`. */
void pass_aliases(struct buf *out, struct str pass);

#endif
