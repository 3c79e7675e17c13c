/* Reads a regex to find out what text its matches must contain. */
#ifndef LLGREP_QUERY_REGEX_H
#define LLGREP_QUERY_REGEX_H

#include "llgrep/base/arena.h"
#include "llgrep/query/literals.h"

struct regex_needs {
    struct literals literals;
    const char *line_end; /* The part of the regex that asks for a line end, or NULL. */
};

/* Reads a regex that PCRE2 accepts. If it has syntax that this does not know, it needs nothing. */
struct regex_needs regex_read(struct str regex, struct arena *arena);

#endif
