/* Reads the contents of files from git, through a few `git cat-file` that threads share. */
#ifndef LLGREP_INPUT_GIT_BLOBS_H
#define LLGREP_INPUT_GIT_BLOBS_H

#include "llgrep/input/git/command.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_BLOB_READERS = 8
};

struct blob_reader {
    pthread_mutex_t lock;
    struct process git;
    FILE *answers; /* NULL once git has failed */
    char buffer[16 * 1024];
};

/* Zero has no readers. It must not be moved once it has any. */
struct blobs {
    struct blob_reader readers[MOST_BLOB_READERS];
    size_t count;
    atomic_size_t turn;
};

/* Starts up to `count` readers. Reports errors. */
bool blobs_open(struct blobs *blobs, size_t count);

/* Reads the blob with that id. Returns NULL, or the cause of its failure with the remedy. */
const char *blobs_read(struct blobs *blobs, struct str id, struct file *file);

/* Several blobs can be requested at once, so that git need not wait for each request. */
struct blob {
    struct str id;
    struct file file;
    const char *failure;
};

enum {
    MOST_BLOBS_AT_ONCE = 32 /* This many ids fit into any pipe. */
};

void blobs_read_many(struct blobs *blobs, struct blob *wanted, size_t count);

/* Whether `cause` means that git has died, so that every later read will fail too. */
bool blobs_have_failed(const char *cause);

void blobs_close(struct blobs *blobs);

#endif
