/* Finds the places that may have one of many globals. It searches for what stands before a global,
 * such as `@`, and looks up the name that follows. This beats a search for the names themselves if
 * some are short, or if they have little in common. */
#ifndef LLGREP_QUERY_GLOBAL_SCAN_H
#define LLGREP_QUERY_GLOBAL_SCAN_H

#include "llgrep/base/map.h"

enum {
    GLOBAL_SCANS = 3
};

/* Returns the first candidate from `offset` on, or the length. `scan` is less than GLOBAL_SCANS,
 * and a caller needs all the scans. The names must consist of name characters and must not be
 * numbers. A name that is spelled with escapes is not found. */
size_t global_scan(size_t scan, const struct map *names, struct str text, size_t offset);

#endif
