/* What --since, --staged and --rev ask of a repository: which files, and their two versions. */
#ifndef LLGREP_INPUT_GIT_HISTORY_H
#define LLGREP_INPUT_GIT_HISTORY_H

#include "llgrep/input/git/blobs.h"
#include "llgrep/input/git/listing.h"

/* As the options give them. Zero asks nothing of git. */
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
    char *top;           /* of the work tree, absolute; NULL if the repository has none */
    git_listing changes; /* if the revisions compare */
    git_listing tree;    /* all of --rev */
    struct file outputs[3];
    struct blobs *blobs;
};

/* Asks the repository of the current directory. Up to `threads` will read from it, or with 0 one on
 * each processor. Reports errors. Free the history either way. */
bool history_load(struct history *history, const struct revisions *revisions, size_t threads);

void history_free(struct history *history);

#endif
