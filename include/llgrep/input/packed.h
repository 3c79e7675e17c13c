/* Formats that hold text in a form that cannot be searched. */
#ifndef LLGREP_INPUT_PACKED_H
#define LLGREP_INPUT_PACKED_H

#include "llgrep/base/str.h"

struct packed_format {
    struct str magic; /* the bytes that such a file starts with */
    const char *description;
    const char *command; /* prints the text of FILE */
};

/* The format of a file that starts with `bytes`, or NULL for any other file. */
const struct packed_format *packed_format_of(struct str bytes);

#endif
