/* --index: remembers what each file has, so that one which cannot match need not be read. */
#ifndef LLGREP_INDEX_INDEX_H
#define LLGREP_INDEX_INDEX_H

#include "llgrep/index/table.h"
#include "llgrep/input/roots.h"

struct tree_index;

struct index {
    char *cache;
    int64_t started; /* in nanoseconds */
    VEC(struct tree_index *) trees;
    VEC(struct tree_index *) by_root; /* NULL for one that is no directory */
};

/* Loads what there is for the directories among the roots. It never fails, and gives notes. */
void index_open(struct index *index, const struct inputs *inputs);

/* The next two may be called by any thread, about a file under the root at `root`. */

/* Gives the summary of the file, if it has one that is still true. */
bool index_find(const struct index *index, size_t root, const struct stamp *stamp,
                struct summary *summary);

/* Remembers `text`, which was read after `stamp` was taken, unless it could have changed unseen. */
void index_add(const struct index *index, size_t root, const struct stamp *stamp, struct str text,
               struct summariser *summariser);

/* Stores what is new, and frees the index. With `is_complete`, the search has come to every file
 * that a walk takes by default. */
void index_close(struct index *index, bool is_complete);

#endif
