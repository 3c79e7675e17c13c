/* What --since, --staged and --rev ask of a repository: which files, and their two versions. */
#ifndef LLGREP_INPUT_GIT_HISTORY_H
#define LLGREP_INPUT_GIT_HISTORY_H

#include "llgrep/input/git/blobs.h"
#include "llgrep/input/git/listing.h"
#include "llgrep/input/git/repository.h"

/* The values of --since, --rev and --staged. If all are zero, git is not run. */
struct revisions {
    const char *since, *rev;
    bool staged;
};

/* Whether only what is new counts. */
static inline bool revisions_compare(const struct revisions *revisions) {
    return revisions->since || revisions->staged;
}

static inline bool revisions_given(const struct revisions *revisions) {
    return revisions_compare(revisions) || revisions->rev;
}

/* Zero is ready to be loaded. */
struct history {
    struct revisions revisions;
    struct repository repository;
    /* Each listing has the files that differ from one base. There is one base, unless a merge is
     * staged: then each parent is one. --rev alone has none. */
    VEC(git_listing) by_base;
    git_listing changes; /* These files differ from any base. */
    git_listing tree;    /* These are all the files of --rev, or all that the work tree tracks. */
    VEC(struct file) outputs; /* The listings point into these. */
    struct blobs *blobs;
};

/* Asks the repository of the current directory. Up to `threads` threads will read blobs,
 * and 0 means one for each processor. Reports errors. Free the history either way. */
bool history_load(struct history *history, const struct revisions *revisions, size_t threads);

void history_free(struct history *history);

#endif
