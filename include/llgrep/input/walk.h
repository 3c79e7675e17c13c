/* Turns roots into batches of files, in the order of the output. One thread at a time. */
#ifndef LLGREP_INPUT_WALK_H
#define LLGREP_INPUT_WALK_H

#include "llgrep/input/roots.h"

enum batch_kind {
    BATCH_ENTRIES,  /* some files of one directory */
    BATCH_VERSIONS, /* some of the files that git has told of */
    BATCH_ROOT,     /* the root itself */
    BATCH_NOTE,
    BATCH_ERROR,
};

struct batch {
    enum batch_kind kind;
    size_t root;
    uint64_t size;        /* of a root that is a regular file */
    bool is_stream;       /* the root is no regular file */
    bool unless_taken;    /* the message is void if a file under the root turns out to be a test */
    struct dir *dir;      /* held */
    struct range entries; /* indexes */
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
    struct range versions;     /* what is left of the root's */
    bool root_open;            /* a directory root has yet to be checked for having files */
    bool root_yielded;         /* it has given a file or an error */
    struct passed_over passed; /* under the root */
};

/* Gives the next batch. Returns false at the end. */
bool walk_next(struct walk *walk, struct batch *batch);

/* Walks the root at `index` as far as its first file. Fails, and reports it, on an error. */
bool walk_check_root(const struct inputs *inputs, size_t index);

void walk_free(struct walk *walk);
void batch_free(struct batch *batch);

#endif
