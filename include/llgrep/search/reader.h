/* Takes the file that a batch has come to through four stages:
 *
 *   target.c   says which file it is, what it is called, and how to open it;
 *   fetch.c    gets its bytes, from the disk or from git, and perhaps through programs;
 *   reader.c   makes text of them, and takes care that this happens only once;
 *   admit.c    decides whether that text is to be searched. */
#ifndef LLGREP_SEARCH_READER_H
#define LLGREP_SEARCH_READER_H

#include "llgrep/input/pieces.h"
#include "llgrep/search/stages.h"

/* Its memory is reused for each file. */
struct reader {
    struct target target;
    struct fetcher fetcher;
    struct source source;
    /* For -z and --pre, these hold the bytes of the file, and of the file before a change. */
    struct conversion conversion, past_conversion;
    bool converts;     /* The file goes through `conversion`. */
    size_t large_size; /* A file of this size or more is searched in pieces. With 0, none is. */
    bool is_large;
    bool has_read; /* The file is in `source`, or else `failure` says why not. */
    const char *failure;
};

/* Once `is_abandoned` is set, no more is read from programs. */
void reader_init(struct reader *reader, const struct inputs *inputs, size_t large_size,
                 const atomic_bool *is_abandoned);

/* Goes to the first file that is left in `batch`. */
void reader_move_to(struct reader *reader, const struct batch *batch);

/* Whether --lit has brought the file in, and it turns out to be no test. */
bool reader_finds_no_test(struct reader *reader);

/* Whether the file is to be searched in pieces. */
bool reader_wants_pieces(struct reader *reader);

/* Whether a program has made the text, so that it is not what the file holds. */
static inline bool reader_has_converted(const struct reader *reader) {
    return reader->converts && conversion_has_program(&reader->conversion);
}

/* Opens `cutter` on the output of the conversion, for a file that is searched in pieces. */
void reader_feed_cutter(struct reader *reader, struct cutter *cutter, const struct host *named,
                        const struct piece_rules *rules);

/* Follows the last piece that is wanted. It stops any programs, or with `awaits_programs` lets them
 * run to their end. Fails with a message if one has failed. */
bool reader_end_pieces(struct reader *reader, bool awaits_programs, struct results *results);

/* Takes the bytes of a file that could not be cut after all, or the errno value of reading it. */
void reader_adopt(struct reader *reader, struct str bytes, int error);

/* Fills the reader's `source`. Fails with a message unless the file is one to search. */
bool reader_load(struct reader *reader, struct results *results);

/* Fills `source` with what the file was before a change. Returns false after adding an error, and
 * also, without one, if a search would have passed the file over then. */
bool reader_load_past(struct reader *reader, const struct past *past, struct source *source,
                      struct results *results);

void reader_free(struct reader *reader);

#endif
