/* Finds the places that may have one of many globals, by what stands before a global's name. That
 * is faster than a search for the names where some are short, or they have little in common. */
#ifndef LLGREP_QUERY_GLOBAL_SCAN_H
#define LLGREP_QUERY_GLOBAL_SCAN_H

#include "llgrep/base/map.h"

enum {
    GLOBAL_SCANS = 3
};

/* One of those scans: the first candidate from `offset` on, or the length. The names have only name
 * characters, and are no numbers. Escapes are not looked for. */
size_t global_scan(size_t scan, const struct map *names, struct str text, size_t offset);

#endif
