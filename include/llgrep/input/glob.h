/* The globs of --include and --exclude, on top of fnmatch. */
#ifndef LLGREP_INPUT_GLOB_H
#define LLGREP_INPUT_GLOB_H

#include "llgrep/base/buf.h"

/* Adds the plain globs that `glob` stands for: `*.{ll,mir}` gives `*.ll` and `*.mir`. Each step
 * takes one from `budget`, and it fails when that runs out. */
bool glob_expand(string_vec *globs, struct str glob, size_t *budget);

/* Whether one of `globs` matches the entry `name` of the directory whose path is `prefix`. A glob
 * that ends in a slash is for directories only, so the two kinds are tried separately: `ending` is
 * "/" to try those, and "" to try the others. */
bool glob_any_matches(const string_vec *globs, struct str prefix, struct str name,
                      const char *ending);

#endif
