/* GitHub Actions annotations. */
#ifndef LLGREP_OUTPUT_GITHUB_H
#define LLGREP_OUTPUT_GITHUB_H

#include "llgrep/output/style.h"

struct annotation {
    bool failing; /* an error, not a notice */
    const struct annotation_base *base;
    struct str path;           /* as printed elsewhere */
    const char *location;      /* a way to it from the current directory; NULL if it is no file */
    size_t line;               /* or 0 for the whole file */
    size_t column, end_column; /* characters from 1, the end included; or 0 */
    struct str query;          /* for the title; may be empty */
    struct str message;
};

/* The path by which GitHub knows the annotation's file, for the caller to free. */
char *github_path(const struct annotation *annotation);

/* Adds one annotation. A message that is longer than GitHub keeps is cut, with an ellipsis. */
void github_annotate(struct buf *out, const struct annotation *annotation);

format_function format_github;

#endif
