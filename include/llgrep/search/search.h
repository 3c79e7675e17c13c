/* What a search is given, and what it counts. */
#ifndef LLGREP_SEARCH_SEARCH_H
#define LLGREP_SEARCH_SEARCH_H

#include "llgrep/index/index.h"
#include "llgrep/input/roots.h"
#include "llgrep/lang/host.h"
#include "llgrep/lint/linter.h"
#include "llgrep/query/plan.h"

struct search {
    const struct plan *plan; /* NULL gives every file to the sink, unread */
    const struct inputs *inputs;
    const struct host *host;   /* NULL to go by each file's name, or else its content */
    const struct index *index; /* or NULL */
    size_t piece_size;         /* 0 for the default */
    size_t threads;            /* 0 for one on each processor */
};

struct totals {
    size_t files;          /* that the walk took */
    size_t eligible;       /* those of them that `path:` terms did not rule out */
    size_t unstructured;   /* those of them that are not IR or MIR, if the plan needs that */
    size_t unread;         /* those of them that the index ruled out */
    size_t dumps;          /* of logs, if the plan needs any */
    size_t bytes;          /* read */
    size_t matching_files; /* files with rows */
    size_t rows;           /* matching ones */
    size_t piece_rows;     /* those of the file whose pieces are coming */
    size_t errors;         /* each has had its message */
    size_t findings[RULE_COUNT];
};

/* What the user or the file's name says that its language is, or NULL. */
static inline const struct host *search_host(const struct search *search, struct str path) {
    return search->host ? search->host : host_of_path(path);
}

#endif
