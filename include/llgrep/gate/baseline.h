/* The file of a ratchet: how many rows each file may have. docs/ci.md has the format. */
#ifndef LLGREP_GATE_BASELINE_H
#define LLGREP_GATE_BASELINE_H

#include "llgrep/base/map.h"

/* Zero is empty. */
struct baseline {
    struct buf query;   /* The query, in normal form. */
    struct buf options; /* The options that affect matching, if any. */
    struct map counts;  /* The rows allowed, by path from the baseline's directory. */
};

/* Reads `text` into an empty baseline. Returns NULL, or what is wrong on line `error_line`. */
const char *baseline_parse(struct baseline *baseline, struct str text, size_t *error_line);

/* Reads the file at `path` into an empty baseline, which must be for the same query and options as
 * `wanted`. If there is no such file, the baseline gets those and no entries. Reports errors. */
bool baseline_load(struct baseline *baseline, const char *path, const struct baseline *wanted,
                   bool *exists);

/* Adds the text of the file. A path that is allowed no rows is left out. */
void baseline_print(struct buf *out, const struct baseline *baseline);

void baseline_free(struct baseline *baseline);

#endif
