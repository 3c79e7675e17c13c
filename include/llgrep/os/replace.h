/* Rewrites a file so that a crash or a full disk leaves the old one or the new one, whole. */
#ifndef LLGREP_OS_REPLACE_H
#define LLGREP_OS_REPLACE_H

#include "llgrep/base/str.h"

/* Makes `contents` the contents of `path`, creating it if need be. An existing file keeps its
 * permissions, and a symbolic link keeps pointing at it. A read-only file is refused. Reports its
 * own failure, and gives a note if the file changes owners or leaves hard links behind. */
bool replace_file(const char *path, struct str contents);

/* The same for a file that can be made again. It does not wait for the disk, and returns 0 or an
 * errno value. */
int replace_cached_file(const char *path, struct str contents);

/* How the name of a new file starts until it is complete. */
#define TEMPORARY_PREFIX ".llgrep-"

/* Waits until no other llgrep is updating a file in the directory of `path`, and keeps them out
 * until `replace_unlock`. That makes reading the file and replacing it one step. Returns a handle,
 * which is negative where the file system has no locks. */
int replace_lock(const char *path);

void replace_unlock(int handle);

#endif
