/* Narrows the inputs of a search to the files that a patch changes. */
#ifndef LLGREP_INPUT_NARROW_H
#define LLGREP_INPUT_NARROW_H

#include "llgrep/input/changes.h"
#include "llgrep/input/roots.h"

/* Replaces the roots with the changed files that they lead to, or with all that the filter takes
 * if there are no roots. Reports how many there are, and any errors. */
bool narrow_to_changes(struct inputs *inputs, const struct changes *changes);

#endif
