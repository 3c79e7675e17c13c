/* GitHub Actions annotations. */
#ifndef LLGREP_OUTPUT_GITHUB_H
#define LLGREP_OUTPUT_GITHUB_H

#include "llgrep/base/buf.h"

struct annotation {
    bool failing;    /* an error, not a notice */
    const char *dir; /* what `path` is relative to, or NULL */
    struct str path;
    size_t line;               /* or 0 for the whole file */
    size_t column, end_column; /* characters from 1, the end included; or 0 */
    struct str query;          /* for the title; may be empty */
    struct str message;
};

void github_annotate(struct buf *out, const struct annotation *annotation);

#endif
