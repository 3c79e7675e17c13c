/* Rewrites a file so that a crash or a full disk leaves the old one or the new one, whole. */
#ifndef LLGREP_BASE_REPLACE_H
#define LLGREP_BASE_REPLACE_H

#include "llgrep/base/str.h"

/* Makes `contents` the contents of `path`, creating it if need be. An existing file keeps its
 * permissions, and a symbolic link keeps pointing at it. Reports its own failure. */
bool replace_file(const char *path, struct str contents);

#endif
