/* A file's bytes together with its text. */
#ifndef LLGREP_INPUT_SOURCE_H
#define LLGREP_INPUT_SOURCE_H

#include "llgrep/input/decode.h"
#include "llgrep/os/file.h"

/* Zero is ready for use. */
struct source {
    struct file file;
    struct decoded decoded;
};

/* These read a file that llgrep is not to search, such as a golden, a suite or a patch. */

/* Returns 0 or an errno value, for `file_explain`. */
int source_read_path(struct source *source, const char *path);

/* Takes `-` for standard input, and reports its own failure. */
bool source_read_operand(struct source *source, const char *path);

void source_free(struct source *source);

#endif
