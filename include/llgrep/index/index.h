/* --index: remembers what each file has, so that one which cannot match need not be read. */
#ifndef LLGREP_INDEX_INDEX_H
#define LLGREP_INDEX_INDEX_H

#include "llgrep/index/table.h"
#include "llgrep/input/roots.h"

struct tree_index;

struct index {
    char *cache;
    struct buf reading; /* This tells the indexes of -z from the others. It is empty without -z. */
    int64_t started;    /* in nanoseconds */
    VEC(struct tree_index *) trees;
    VEC(struct tree_index *) by_root; /* NULL for one that is no directory */
};

/* Loads what there is for the directories among the roots. It never fails, and gives notes. */
void index_open(struct index *index, const struct inputs *inputs);

/* The next three may be called by any thread, about a file under the root at `root`. */

/* Gives the summary of the file, if it has one that is still true. */
bool index_find(const struct index *index, size_t root, const struct stamp *stamp,
                struct summary *summary);

/* Whether the file, which has `stamp` now, is sure to get another if it changes. */
bool index_can_take(const struct index *index, size_t root, const struct stamp *stamp);

/* Remembers such a file, which was read after `stamp` was taken. */
void index_add(const struct index *index, size_t root, const struct stamp *stamp,
               const struct summary *summary);

/* Stores what is new, and frees the index. The search has come to every file of the types in the
 * set `whole_types`, so any other record of those types is of a file that is gone. */
void index_close(struct index *index, unsigned whole_types);

#endif
