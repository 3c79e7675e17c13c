/* The paths in the header of a patch's entry. */
#ifndef LLGREP_INPUT_PATCH_HEADER_H
#define LLGREP_INPUT_PATCH_HEADER_H

#include "llgrep/base/buf.h"

/* Replaces `path` with the one that `text` spells: quoted, or up to a tab and a time. */
void header_read_path(struct buf *path, struct str text);

/* Reads the two paths after `diff --git`. */
void header_read_git_paths(struct buf *old_path, struct buf *new_path, struct str text);

/* How many bytes at the front of `new_path` are probably a prefix and no part of the path. */
size_t header_prefix_length(struct str old_path, struct str new_path, bool is_git);

#endif
