/* --files-from: a list of paths. */
#ifndef LLGREP_INPUT_LIST_H
#define LLGREP_INPUT_LIST_H

#include "llgrep/input/roots.h"

/* Adds the files named in `list` (`-` for standard input) that the filter takes. Reports errors. */
bool list_add_roots(struct inputs *inputs, const char *list);

#endif
