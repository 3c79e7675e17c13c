/* The directory that holds the indexes. Each `char *` result is the caller's to free. */
#ifndef LLGREP_INDEX_CACHE_H
#define LLGREP_INDEX_CACHE_H

#include "llgrep/base/str.h"

/* Returns the path of the directory, or NULL if the environment gives none. */
char *cache_locate(void);

/* Returns the path of a file in it. `key` says what is indexed, and the name is a hash of that. */
char *cache_path(const char *cache, struct str key, const char *ending);

/* Maps a file into memory, and marks it as recently used. The result is empty after a failure. */
struct str cache_map(const char *path);

void cache_unmap(struct str bytes);

/* Replaces a file, and makes its directory if need be. Returns 0 or an errno value. */
int cache_write(const char *path, struct str bytes);

/* Removes the files that have not been used for a month, and then the least recently used until the
 * directory is within its limits. */
void cache_tidy(const char *cache);

#endif
