/* Finds the repository of the current directory, and the state that it is in. */
#ifndef LLGREP_INPUT_GIT_REPOSITORY_H
#define LLGREP_INPUT_GIT_REPOSITORY_H

#include "llgrep/base/str.h"

/* Zero is ready to be opened. Both paths are absolute. */
struct repository {
    char *top;           /* This is the top of the work tree, or NULL if there is none here. */
    char *dir;           /* This is `.git`, or what a linked work tree has in its place. */
    bool top_is_guessed; /* GIT_DIR is set, so git takes any current directory for the top. */
    bool is_partial;     /* A clone with --filter has left blobs to be fetched on demand. */
};

/* It may change our environment, so call it before there are threads. Reports errors. Free the
 * repository either way. */
bool repository_open(struct repository *repository);

/* Fails, and says why, if a hook of another repository has left us with that one's staging area. */
bool repository_check_index(const struct repository *repository);

/* Adds the ids of the commits that a merge under way brings into HEAD. Reports errors. */
bool repository_add_merge_heads(const struct repository *repository, string_vec *ids);

/* Whether anything is on disk at `path`, which is relative to the top. */
bool repository_has_on_disk(const struct repository *repository, struct str path);

/* In a partial clone, fetches all the missing blobs at once. `ids` has one on each line. */
void repository_fetch_blobs(const struct repository *repository, struct str ids);

void repository_free(struct repository *repository);

#endif
