/* Recognises bitcode, compressed files, archives and object files. They may hold IR, but a search
 * of their bytes would miss it. */
#ifndef LLGREP_INPUT_PACKED_H
#define LLGREP_INPUT_PACKED_H

#include "llgrep/base/str.h"

#define DISASSEMBLER "llvm-dis"

struct packed_format {
    const char *description;
    const char *command; /* This shell command prints the text of FILE. */
    const char *program; /* -z unpacks it with this, unless it is NULL. */
    const char *option;  /* This option lets llgrep read it, unless it is NULL. */
};

/* The format of a file that starts with `bytes`, or NULL for any other file. */
const struct packed_format *packed_format_of(struct str bytes);

/* Whether `bytes` are too few to tell if they start a file that -z unpacks. */
bool packed_is_stub(struct str bytes);

#endif
