/* Turns roots into batches of files, in the order of the output. Only one thread may use a walk
 * at a time. */
#ifndef LLGREP_INPUT_WALK_H
#define LLGREP_INPUT_WALK_H

#include "llgrep/input/roots.h"

enum batch_kind {
    BATCH_ENTRIES,  /* some files of one directory */
    BATCH_VERSIONS, /* some of the files that git lists */
    BATCH_ROOT,     /* the root itself */
    BATCH_NOTE,
    BATCH_ERROR,
};

struct batch {
    enum batch_kind kind;
    size_t root;
    uint64_t size;  /* The size of the root, if it is a regular file. */
    bool is_stream; /* The root is not a regular file. */
    bool
        unless_taken; /* With --lit, the message is dropped if the root turns out to have a test. */
    struct dir *dir;  /* The batch is one of its holders. */
    struct range entries; /* A range of dir->entries, or of inputs->versions. */
    struct buf message;
};

struct walk_frame {
    struct dir *dir;
    size_t next;
    struct file_id id; /* known only when links are followed */
};

/* Set `inputs` and `threads`, and zero the rest. */
struct walk {
    const struct inputs *inputs;
    size_t threads;
    size_t next_root;
    VEC(struct walk_frame) frames;
    struct range versions;     /* The versions of the current root that are still to be given. */
    bool root_open;            /* The root is a directory, which must turn out to have files. */
    bool root_yielded;         /* The root has given a file or an error. */
    struct passed_over passed; /* What the filter left out under the root. */
};

/* Gives the next batch. Returns false at the end. */
bool walk_next(struct walk *walk, struct batch *batch);

/* Walks the root at `index` as far as its first file. Fails, and reports it, on an error. */
bool walk_check_root(const struct inputs *inputs, size_t index);

void walk_free(struct walk *walk);
void batch_free(struct batch *batch);

#endif
