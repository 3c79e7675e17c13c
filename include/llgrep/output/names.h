/* The `names` format: how often each name or word matched, over all files. */
#ifndef LLGREP_OUTPUT_NAMES_H
#define LLGREP_OUTPUT_NAMES_H

#include "llgrep/base/map.h"
#include "llgrep/output/style.h"

/* Adds what each match matched, a line each, for `names_count`. */
format_function format_names;

void names_count(struct map *counts, struct str rendered);

/* Adds `count name` lines: most frequent first, and then in byte order. */
void names_print(struct buf *out, const struct style *style, const struct map *counts);

#endif
