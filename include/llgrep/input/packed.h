/* Recognises bitcode, compressed files, archives and object files. They may hold IR, but a search
 * of their bytes would miss it. */
#ifndef LLGREP_INPUT_PACKED_H
#define LLGREP_INPUT_PACKED_H

#include "llgrep/base/str.h"

struct packed_format {
    const char *description;
    const char *command; /* This shell command prints the text of FILE. */
};

/* The format of a file that starts with `bytes`, or NULL for any other file. */
const struct packed_format *packed_format_of(struct str bytes);

#endif
