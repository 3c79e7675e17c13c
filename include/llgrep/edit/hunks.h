/* A unified diff, built from edits. It is of the bytes as they are saved, so that it applies. */
#ifndef LLGREP_EDIT_HUNKS_H
#define LLGREP_EDIT_HUNKS_H

#include "llgrep/edit/edits.h"
#include "llgrep/output/style.h"

/* Adds the diff for settled edits of the file at `path`, which has at least one. */
void hunks_print(struct buf *out, const struct style *style, struct str path, struct str bytes,
                 const struct edits *edits);

#endif
