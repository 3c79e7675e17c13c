/* Reads a file or a stream whole, as text. */
#ifndef LLGREP_BASE_SOURCE_H
#define LLGREP_BASE_SOURCE_H

#include "llgrep/base/buf.h"

/* How standard input is named in output and messages. */
#define STDIN_NAME "<stdin>"

/* Zero is ready for use. Reading again reuses the memory, and ends the life of `text`. */
struct source {
    struct buf bytes;
    struct str text; /* see encoding_normalise */
};

/* These return 0 or an errno value, for `source_explain`. */

/* Reads the file at `path`, whatever its type. */
int source_read_path(struct source *source, const char *path);

/* The same, but `-` is standard input. */
int source_read_operand(struct source *source, const char *path);

/* Reads `name` in the open directory `dir`, which lists it as a regular file. That saves a
 * system call, and it never waits for a pipe that has taken the file's place. */
int source_read_entry(struct source *source, int dir, const char *name);

/* The name to show for an operand. */
const char *source_name(const char *path);

/* The cause of a failed read, in words. */
const char *source_explain(int error);

void source_free(struct source *source);

#endif
