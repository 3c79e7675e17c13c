/* What can be told about a regex by reading it. */
#ifndef LLGREP_QUERY_REGEX_H
#define LLGREP_QUERY_REGEX_H

#include "llgrep/base/arena.h"
#include "llgrep/query/literals.h"

/* What every match must contain. */
struct regex_needs {
    struct literals literals;
    const char *line_end; /* the part of the regex that asks for a line end, or NULL */
};

/* Reads a regex that PCRE2 accepts. Where it is in any doubt, it claims no need. */
struct regex_needs regex_read(struct str regex, struct arena *arena);

#endif
