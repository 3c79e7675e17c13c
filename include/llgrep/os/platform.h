/* The seam for what differs between systems. docs/limits.md lists what else goes beyond POSIX. */
#ifndef LLGREP_OS_PLATFORM_H
#define LLGREP_OS_PLATFORM_H

#include <stddef.h>

/* How many processors this process may run on; at least 1. */
size_t platform_processors(void);

/* Raises the limit on open files as far as it goes, and returns it. */
size_t platform_claim_descriptors(void);

/* Seconds on a clock that never goes back. */
double platform_seconds(void);

#endif
