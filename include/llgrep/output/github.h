/* GitHub Actions annotations. */
#ifndef LLGREP_OUTPUT_GITHUB_H
#define LLGREP_OUTPUT_GITHUB_H

#include "llgrep/output/style.h"

struct annotation {
    bool failing; /* It is an error, and not a notice. */
    const struct annotation_base *base;
    struct str path;           /* This is the path as the other formats print it. */
    const char *location;      /* This leads to the file from the current directory, or is NULL. */
    size_t line;               /* This is 0 for the whole file. */
    size_t column, end_column; /* These count characters from 1, with the end included, or are 0. */
    struct str query;          /* This goes in the title, and may be empty. */
    struct str message;
};

/* The path by which GitHub knows a file, for the caller to free. `printed` and `location` are like
 * the `path` and the `location` of an annotation. */
char *github_path(const struct annotation_base *base, struct str printed, const char *location);

/* Adds one annotation. A message that is longer than GitHub keeps is cut, with an ellipsis. */
void github_annotate(struct buf *out, const struct annotation *annotation);

format_function format_github;

#endif
