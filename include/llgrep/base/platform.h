/* The seam for what differs between systems. Everything else is C11 and POSIX. */
#ifndef LLGREP_BASE_PLATFORM_H
#define LLGREP_BASE_PLATFORM_H

#include <stddef.h>

/* How many processors this process may run on; at least 1. */
size_t platform_processors(void);

/* Raises the limit on open files as far as it goes, and returns it. */
size_t platform_claim_descriptors(void);

/* The last `c` in the `len` bytes at `bytes`, or NULL. */
const char *platform_find_last(const char *bytes, char c, size_t len);

/* Seconds on a clock that never goes back. */
double platform_seconds(void);

#endif
