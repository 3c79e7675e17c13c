/* The stages that reader.h puts together. */
#ifndef LLGREP_SEARCH_STAGES_H
#define LLGREP_SEARCH_STAGES_H

#include "llgrep/input/conversion.h"
#include "llgrep/input/source.h"
#include "llgrep/input/walk.h"
#include "llgrep/search/results.h"

struct target {
    const struct inputs *inputs;
    const struct batch *batch;
    const struct root *root;
    const struct version *version; /* NULL unless git has told of the file */
    struct buf path;               /* as printed */
    const char *location; /* a way to it from the current directory; NULL for a nameless stream */
    int dir;              /* This and `name` are what `openat` takes. */
    const char *name;     /* It is NULL for standard input. */
};

/* Goes to the first file that is left in `batch`. */
void target_move_to(struct target *target, const struct batch *batch);

/* Whether the file, if it is at `path`, is to be passed over unless it is a lit test. */
bool target_needs_proof(const struct target *target, struct str path);

/* Returns a descriptor, or -1 with errno set. */
int target_open(const struct target *target);

/* Zero is ready for use. */
struct fetcher {
    struct blob blobs[MOST_BLOBS_AT_ONCE];
    struct range versions; /* the range of `inputs->versions` whose contents are in `blobs` */
    bool git_has_failed;   /* That has been reported. */
};

/* Gives `file` the target's bytes. Returns NULL or the cause of a failure, and sets `is_large` if
 * the cause is the file's limit. */
const char *fetch_bytes(struct fetcher *fetcher, const struct target *target, struct file *file,
                        bool *is_large);

/* Opens `conversion` on the target's bytes. Returns NULL or the cause of a failure. */
const char *fetch_into_conversion(struct fetcher *fetcher, const struct target *target,
                                  struct conversion *conversion);

/* Whether a failure is to be reported. Once git has failed, one message stands for all files. */
bool fetch_failure_is_news(struct fetcher *fetcher, const char *cause);

void fetcher_free(struct fetcher *fetcher);

/* The start of a file is enough to tell this. */
bool source_is_binary(const struct source *source);

bool source_is_test(const struct source *source);

/* Fails with a message if a search of `source` would not be a true search of the target. The
 * source has come out of `conversion`, unless that is NULL. */
bool admit_source(const struct target *target, const struct source *source,
                  const struct conversion *conversion, struct results *results);

#endif
