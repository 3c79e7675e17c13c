/* Translates plain values and phrases into PCRE2's syntax. */
#ifndef LLGREP_QUERY_GLOB_H
#define LLGREP_QUERY_GLOB_H

#include "llgrep/base/buf.h"
#include "llgrep/query/literals.h"

/* A wildcard stands for bytes that match one of these regexes. */
#define WORD_CHARACTER "\\w"
#define NAME_CHARACTER "[-$.\\w]"
#define ANY_CHARACTER "."

/* Zero is an empty translation. */
struct glob {
    struct buf regex;
    struct buf exact; /* The value without its wildcards. */
    bool captures;    /* Each wildcard becomes a group. */
    bool varies;      /* The regex matches more than just `exact`. */
    struct literals literals;
};

/* Adds text that stands for itself. */
void glob_add_literal(struct glob *glob, struct str text);

/* Adds text in which a run of blanks stands for any run of blanks. */
void glob_add_phrase(struct glob *glob, struct str text);

/* Adds a plain value. Outside quotes, `?` stands for one `character` and `*` for any number of
 * them. With `unquote`, quotes are read as in a name of IR: they are dropped, and the escapes
 * between them are decoded. */
void glob_add_plain(struct glob *glob, struct str text, const char *character, bool unquote);

void glob_free(struct glob *glob);

#endif
