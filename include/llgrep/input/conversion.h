/* One file on its way through the programs of a converter, as `a.bc.gz` goes through gzip and then
 * llvm-dis. The thread that reads the text also feeds the programs and takes their messages, so
 * none of them can wait for ever on a full pipe. */
#ifndef LLGREP_INPUT_CONVERSION_H
#define LLGREP_INPUT_CONVERSION_H

#include "llgrep/base/buf.h"
#include "llgrep/input/converter.h"
#include "llgrep/os/process.h"

#include <stdatomic.h>

enum {
    MOST_PROGRAMS = 4 /* There must be a limit, because a file can unpack to itself. */
};

/* The file itself, or a program that reads the stage before it. */
struct stage {
    const char *program;
    struct process process; /* For the file itself, only `output` is set. */
    struct buf ahead;       /* What has been read from the output. */
    size_t taken;           /* How much of that has been passed on. */
    struct buf message;     /* The start and the end of its standard error. */
    bool message_has_gap;
};

/* Set `converter` and `is_abandoned`, and zero the rest. Its memory is reused for each file. */
struct conversion {
    const struct converter *converter;
    const atomic_bool *is_abandoned; /* Once this is set, reading fails soon with ECANCELED. */
    struct stage stages[1 + MOST_PROGRAMS];
    size_t stage_count;
    bool is_open;   /* Its descriptors and programs have yet to be closed. */
    bool had_input; /* The file is known not to be empty. */
    struct buf failure;
};

/* The functions that return a string give NULL, or the cause of a failure. A failure closes the
 * conversion, and its text is valid until the next file. */

/* These start the programs for a file. The conversion takes `fd` over, and will close it. */
const char *conversion_open(struct conversion *conversion, int fd);
const char *conversion_open_bytes(struct conversion *conversion, struct str bytes);

/* Whether any program is at work. Under -z, a plain file needs none. */
static inline bool conversion_has_program(const struct conversion *conversion) {
    return conversion->stage_count > 1;
}

static inline const char *conversion_last_program(const struct conversion *conversion) {
    assert(conversion_has_program(conversion));
    return conversion->stages[conversion->stage_count - 1].program;
}

/* Reads all the text and closes the conversion. If the text has `limit` bytes or more, it stops
 * early and stays open, and `conversion_read` then gives the text from its start. 0 is no limit. */
const char *conversion_load(struct conversion *conversion, size_t limit, struct str *text);

/* Works as `read` does. It is a `struct feed`'s function. */
ssize_t conversion_read(void *conversion, char *into, size_t len);

/* The descriptor from which the text comes. */
int conversion_output(const struct conversion *conversion);

/* Lets the programs run to their end, and fails if any of them has. */
const char *conversion_finish(struct conversion *conversion);

/* Ends the programs, whose output is no longer wanted. It need not be open. */
void conversion_stop(struct conversion *conversion);

void conversion_free(struct conversion *conversion);

#endif
