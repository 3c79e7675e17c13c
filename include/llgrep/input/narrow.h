/* Narrows a search to the files that a patch changes, or that a list names. */
#ifndef LLGREP_INPUT_NARROW_H
#define LLGREP_INPUT_NARROW_H

#include "llgrep/input/changes.h"
#include "llgrep/input/roots.h"

/* Replaces the roots with the changed files that they lead to, or with all that the filter takes
 * if there are no roots. Reports how many there are, and any errors. */
bool narrow_to_changes(struct inputs *inputs, const struct changes *changes);

/* Adds the files named in `list` (`-` for standard input) that the filter takes. Reports errors. */
bool list_add_roots(struct inputs *inputs, const char *list);

#endif
