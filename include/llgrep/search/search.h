/* Runs a plan over files, on all processors, and hands the findings to a sink in path order. */
#ifndef LLGREP_SEARCH_SEARCH_H
#define LLGREP_SEARCH_SEARCH_H

#include "llgrep/base/dir.h"
#include "llgrep/lang/layout.h"
#include "llgrep/query/plan.h"
#include "llgrep/search/filter.h"
#include "llgrep/search/patch.h"
#include "llgrep/search/row.h"

enum root_kind {
    ROOT_OPERAND, /* a directory to walk, or anything else to read */
    ROOT_STDIN,
    ROOT_LISTED, /* taken only if it is a regular file */
};

/* A place where a search starts. */
struct root {
    enum root_kind kind;
    char *path;                         /* as printed; empty for the current directory */
    const char *location;               /* as opened */
    const struct patched_file *patched; /* NULL to take every line */
};

typedef VEC(struct root) root_vec;

struct search {
    const struct plan *plan; /* NULL makes every file a finding, unread */
    root_vec roots;
    const struct filter *filter;
    enum language language;      /* unknown to go by each file's name, or else its content */
    size_t threads;              /* 0 for one on each processor */
    bool needs_files;            /* an operand with no file is an error, and not just a note */
    VEC(struct file_id) outputs; /* files that are never searched */
};

struct tally {
    size_t files;    /* that the walk took */
    size_t eligible; /* those of them that `path:` terms did not rule out */
    size_t bytes;    /* read */
    size_t findings; /* files with rows */
    size_t rows;     /* matching ones */
    size_t errors;   /* each has had its message */
};

struct tally search_run(const struct search *search, struct sink *sink);

/* Adds a root that owns `path`. A NULL `location` is the path itself. */
void roots_add(root_vec *roots, enum root_kind kind, char *path, const char *location);

/* Adds the files named in `list` (`-` for standard input) that `filter` takes. Reports errors. */
bool roots_add_list(root_vec *roots, const char *list, const struct filter *filter);

void roots_free(root_vec *roots);

#endif
