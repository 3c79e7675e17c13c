/* Reads the file that a batch has come to, and refuses one that cannot be searched. */
#ifndef LLGREP_SEARCH_READER_H
#define LLGREP_SEARCH_READER_H

#include "llgrep/input/source.h"
#include "llgrep/input/walk.h"
#include "llgrep/search/results.h"

/* Set `inputs`, and zero the rest. The memory is reused from file to file. */
struct reader {
    const struct inputs *inputs;
    const struct batch *batch;
    const struct root *root;
    const struct version *version; /* if git has told of the file; otherwise NULL */
    struct buf path;               /* as printed */
    const char *location; /* a way to it from the current directory; NULL for standard input */
    struct source source;
    struct source old_source; /* the past of a version */

    struct blob blobs[MOST_BLOBS_AT_ONCE]; /* read ahead */
    struct range blobs_versions;           /* the indexes of those that they are of */

    size_t large_size; /* from which on a file is searched in pieces; or 0 */
    bool is_large;
    bool has_read; /* the file is in `source`, or else `failure` says why not */
    const char *failure;
    bool git_has_failed; /* and that has been reported */
};

/* Goes to the first file that is left in `batch`. */
void reader_move_to(struct reader *reader, const struct batch *batch);

/* Whether --lit has brought the file in, and it turns out to be no test. */
bool reader_finds_no_test(struct reader *reader);

/* Whether the file is to be searched in pieces. */
bool reader_wants_pieces(struct reader *reader);

/* Opens such a file. Returns a descriptor, or -1 with errno set. */
int reader_open(const struct reader *reader);

/* Takes all of its bytes, or the errno value that reading them gave, if it could not be cut. */
void reader_adopt(struct reader *reader, struct str bytes, int error);

/* Fills `source`. Fails with a message unless the file is one to search. */
bool reader_load(struct reader *reader, struct results *results);

/* Fills `old_source`. Returns false if the file was none to search, or with a message. */
bool reader_load_past(struct reader *reader, const struct past *past, struct results *results);

void reader_free(struct reader *reader);

#endif
