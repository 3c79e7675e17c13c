/* A patch, tied to the files on disk that it changes. */
#ifndef LLGREP_INPUT_CHANGES_H
#define LLGREP_INPUT_CHANGES_H

#include "llgrep/input/series.h"
#include "llgrep/input/source.h"

struct change {
    const struct patched_file *file;
    struct str path;       /* The path as the patch spells it, without a prefix such as `b/`. */
    char *location;        /* The absolute path, or NULL if there is no such file. */
    char *former_location; /* The absolute path that the patch moves it from, or NULL. */
};

typedef VEC(struct change) change_vec;

/* Zero is ready to be loaded. */
struct changes {
    struct source source;
    patch_vec entries;
    struct series series;
    change_vec list; /* It has one change for each file, sorted by path. */
};

/* Reads the patch at `path` (`-` for standard input) and looks for its files, from the current
 * directory and from the root of its repository. Reports errors. */
bool changes_load(struct changes *changes, const char *path);

void changes_free(struct changes *changes);

#endif
