/* Reads a large file or a stream piece by piece. */
#ifndef LLGREP_INPUT_PIECES_H
#define LLGREP_INPUT_PIECES_H

#include "llgrep/lang/document.h"
#include "llgrep/query/field.h"

#include <pthread.h>
#include <sys/types.h>

enum {
    DEFAULT_PIECE_SIZE = 256 * 1024,
    LEAST_PIECES = 4, /* a file that would give fewer is read whole */
};

/* What a search asks of its pieces. */
struct piece_rules {
    enum reach reach; /* with REACH_FILE there are none */
    size_t size;
    size_t overlap;      /* a piece also has this many lines of the one before */
    bool needs_function; /* IR is cut only once it has had one */
};

/* Whole lines. It may overlap the pieces before it: a stream that pauses gives what it has, and
 * gives that again with what follows. */
struct piece {
    struct str text;
    uint64_t offset; /* of the text, in the whole */
    size_t number;   /* of its first line */
    struct piece_context context;
    bool is_first, is_last; /* if it is both, the text is all the bytes, and is not decoded */
    bool may_overlap;       /* Another piece may have some of its lines. */
    int error;              /* an errno value, for `file_explain`; then it is the last */
};

/* Gives bytes as `read` does. */
struct feed {
    ssize_t (*read)(void *state, char *into, size_t len);
    void *state;
};

/* Zero is ready to be opened, and opening again reuses the memory. */
struct cutter {
    struct piece_rules rules;
    int fd;
    /* This may be set after `cutter_open`. The bytes then come from it, and `fd` is only polled, to
     * see whether a stream has paused. It is not closed. */
    struct feed feed;
    bool is_stream, at_end;
    const struct host *named;
    struct buf storage;
    size_t start;      /* of the pending text, in the storage */
    struct piece next; /* what is known of the piece that starts there */
    size_t given;      /* how much of the pending text has been in a piece */
    size_t spent;      /* how much of it is not needed again */
    size_t examined;   /* its length when it was last looked at for a cut */
    double deadline;   /* for the next look at a stream */
    bool has_news;     /* some of it has come since the last */
    struct document scratch;
};

/* Starts on `fd`, which it closes in the end unless that is standard input. `named` is the language
 * that the name or the user suggests, or NULL. */
void cutter_open(struct cutter *cutter, int fd, bool is_stream, const struct host *named,
                 const struct piece_rules *rules);

/* Gives the next piece, which lasts until the next call. None follows the last. */
void cutter_next(struct cutter *cutter, struct piece *piece);

void cutter_close(struct cutter *cutter);

void cutter_free(struct cutter *cutter);

/* The rest of a regular file, which threads cut in a relay. Each reads a block, waits until the
 * block before it has been cut, lets the next thread read, and cuts. */
struct relay {
    int fd;
    size_t block_size;
    pthread_mutex_t turn; /* It guards the members that follow. */
    struct cutter cutter;
    struct span block; /* what the thread whose turn it is has read, in that thread's storage */
    int error;         /* an errno value from that read */
    bool is_over;      /* The last piece has been given. */
};

/* Takes over the file that `own` is cutting. That is left closed, and keeps its memory. */
struct relay *relay_start(struct cutter *own);

/* Reads a block into `storage`, and takes the turn. Returns whether there is another block, which
 * another thread may read from now on. */
bool relay_read(struct relay *relay, struct buf *storage);

/* Ends the turn. Returns whether the block has completed a piece, which then lies in `storage`. */
bool relay_cut(struct relay *relay, struct buf *storage, struct piece *piece);

/* `relay` may be NULL. */
void relay_free(struct relay *relay);

#endif
