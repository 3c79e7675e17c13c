/* A patch, tied to the files on disk that it changes. */
#ifndef LLGREP_SEARCH_CHANGES_H
#define LLGREP_SEARCH_CHANGES_H

#include "llgrep/base/source.h"
#include "llgrep/search/search.h"

struct change {
    struct patched_file *file;
    struct str path; /* as the patch spells it, less any prefix */
    char *location;  /* absolute; NULL if there is no such file */
};

/* Zero is ready to be loaded. */
struct changes {
    struct source source;
    patch_vec files;
    VEC(struct change) list; /* one for each path, in byte order */
};

/* Reads the patch at `path` (`-` for standard input) and looks for its files, from the current
 * directory and from the root of its repository. Reports errors. */
bool changes_load(struct changes *changes, const char *path);

/* Replaces the roots of `search` with the changed files that it would have taken, or with all
 * that its filter takes if it has no roots. Reports how many there are, and any errors. */
bool changes_restrict(const struct changes *changes, struct search *search);

void changes_free(struct changes *changes);

#endif
