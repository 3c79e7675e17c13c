/* The directory that holds the indexes. Each `char *` result is the caller's to free. */
#ifndef LLGREP_INDEX_CACHE_H
#define LLGREP_INDEX_CACHE_H

#include "llgrep/base/str.h"

/* Its path, or NULL if the environment gives none. */
char *cache_locate(void);

/* The path of one of the files for `key`, which says what is indexed. */
char *cache_path(const char *cache, struct str key, const char *ending);

/* Maps a file into memory, and notes that it is in use. It is empty if that fails. */
struct str cache_map(const char *path);

void cache_unmap(struct str bytes);

/* Replaces a file, and makes its directory if need be. Returns 0 or an errno value. */
int cache_write(const char *path, struct str bytes);

/* Removes what has not been used for long, and then the oldest files until the rest is not too
 * much. */
void cache_tidy(const char *cache);

#endif
