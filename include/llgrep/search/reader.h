/* Takes the file that a batch has come to through four stages:
 *
 *   target.c   says which file it is, what it is called, and how to open it;
 *   fetch.c    gets its bytes, from the disk or from git;
 *   reader.c   makes text of them, and takes care that this happens only once;
 *   admit.c    decides whether that text is to be searched. */
#ifndef LLGREP_SEARCH_READER_H
#define LLGREP_SEARCH_READER_H

#include "llgrep/search/stages.h"

/* Set `target.inputs` and `large_size`, and zero the rest. Its memory is reused for each file. */
struct reader {
    struct target target;
    struct fetcher fetcher;
    struct source source;
    size_t large_size; /* A file of this size or more is searched in pieces. With 0, none is. */
    bool is_large;
    bool has_read; /* The file is in `source`, or else `failure` says why not. */
    const char *failure;
};

/* Goes to the first file that is left in `batch`. */
void reader_move_to(struct reader *reader, const struct batch *batch);

/* Whether --lit has brought the file in, and it turns out to be no test. */
bool reader_finds_no_test(struct reader *reader);

/* Whether the file is to be searched in pieces. */
bool reader_wants_pieces(struct reader *reader);

/* If such a file cannot be cut after all, this takes its bytes, or the errno value of reading. */
void reader_adopt(struct reader *reader, struct str bytes, int error);

/* Fills the reader's `source`. Fails with a message unless the file is one to search. */
bool reader_load(struct reader *reader, struct results *results);

/* Fills `source` with what the file was before a change. Returns false after adding an error, and
 * also, without one, if a search would have passed the file over then. */
bool reader_load_past(struct reader *reader, const struct past *past, struct source *source,
                      struct results *results);

void reader_free(struct reader *reader);

#endif
