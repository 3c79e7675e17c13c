/* A search: what it is given, how to run it, and what it counts. */
#ifndef LLGREP_SEARCH_SEARCH_H
#define LLGREP_SEARCH_SEARCH_H

#include "llgrep/index/index.h"
#include "llgrep/input/roots.h"
#include "llgrep/lang/host.h"
#include "llgrep/lint/linter.h"
#include "llgrep/lint/unjudged.h"
#include "llgrep/query/plan.h"
#include "llgrep/search/sink.h"

struct search {
    const struct plan *plan; /* NULL gives every file to the sink, unread */
    const struct inputs *inputs;
    const struct host *host;   /* NULL to go by each file's name, or else its content */
    const struct index *index; /* or NULL */
    size_t piece_size;         /* 0 for the default */
    size_t threads;            /* 0 for one on each processor */
};

/* Zero is empty. */
struct totals {
    size_t files;          /* the files that the walk took */
    size_t eligible;       /* those of them that `path:` terms did not rule out */
    size_t unstructured;   /* those of them that are not IR or MIR, if the plan needs that */
    size_t unread;         /* those of them that the index ruled out */
    size_t dumps;          /* the dumps in logs, if the plan needs any */
    size_t function_dumps; /* those of them that show less than a module of IR */
    size_t first_dumps;    /* the transitions that are in the first dump of their function */
    size_t bytes;          /* the bytes that were read */
    size_t matching_files; /* the files that have rows */
    size_t rows;           /* the matching rows */
    size_t piece_rows;     /* those of them in the file whose pieces are still coming */
    size_t errors;         /* each has had its message */
    size_t findings[RULE_COUNT];
    struct unjudged unjudged;
    size_t unparsed;           /* the instructions that a pattern needed, and that did not parse */
    struct buf first_unparsed; /* the place of the first of them, as `path:line` */
    struct map passes;         /* every name that a banner goes by, if the plan has a `pass:` */
};

static inline void totals_free(struct totals *totals) {
    buf_free(&totals->first_unparsed);
    map_free(&totals->passes);
    unjudged_free(&totals->unjudged);
}

/* What the user or the file's name says that its language is, or NULL. */
static inline const struct host *search_host(const struct search *search, struct str path) {
    if (search->host)
        return search->host;
    return search->inputs->converter ? host_of_unpacked(path) : host_of_path(path);
}

/* Runs the plan on all processors, and hands the rows to `sink` in the order of the paths. */
struct totals search_run(const struct search *search, struct sink *sink);

/* Prints the notes about a whole search. Those that need all files are left out if it stopped. */
void search_sum_up(const struct plan *plan, const struct totals *totals, bool stopped_early);

#endif
