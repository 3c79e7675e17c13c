/* --index: remembers what each file has, so that one which cannot match need not be read. */
#ifndef LLGREP_INDEX_INDEX_H
#define LLGREP_INDEX_INDEX_H

#include "llgrep/index/table.h"
#include "llgrep/input/roots.h"

struct tree_index;

struct index {
    char *cache;
    struct buf reading; /* This tells the indexes of -z from the others. It is empty without -z. */
    int64_t started;    /* When the search started, in nanoseconds. */
    VEC(struct tree_index *) trees;
    VEC(struct tree_index *) by_root; /* It is NULL for a root that is not a directory. */
};

/* Loads the index of each root that is a directory. A problem gives a note, and never a failure. */
void index_open(struct index *index, const struct inputs *inputs);

/* Any thread may call the next three. `root` is the index of the root that the file lies under. */

/* Gives the summary of the file, if it has one that is still true. */
bool index_find(const struct index *index, size_t root, const struct stamp *stamp,
                struct summary *summary);

/* Whether the file may be indexed. Its next change must be sure to give it a different stamp. */
bool index_can_take(const struct index *index, size_t root, const struct stamp *stamp);

/* Remembers the summary of a file that may be indexed. Take `stamp` before reading the file. */
void index_add(const struct index *index, size_t root, const struct stamp *stamp,
               const struct summary *summary);

/* Stores what is new, and frees the index. `whole_types` is the set of types of which the search
 * visited every file. An unused record of such a type is out of date, and can be dropped. */
void index_close(struct index *index, unsigned whole_types);

#endif
