/* Translates plain values and phrases into PCRE2's syntax. */
#ifndef LLGREP_QUERY_GLOB_H
#define LLGREP_QUERY_GLOB_H

#include "llgrep/base/buf.h"
#include "llgrep/query/literals.h"

/* Regexes for one character, for wildcards to stand for. */
#define WORD_CHARACTER "\\w"
#define NAME_CHARACTER "[-$.\\w]"
#define ANY_CHARACTER "."

/* Zero is an empty translation. */
struct glob {
    struct buf regex;
    struct buf exact; /* all the literal text */
    bool captures;    /* each wildcard is to be a group */
    bool varies;      /* other text than `exact` matches too */
    struct literals literals;
};

/* Adds text that stands for itself. */
void glob_add_literal(struct glob *glob, struct str text);

/* Adds text in which a run of blanks stands for any run of blanks. */
void glob_add_phrase(struct glob *glob, struct str text);

/* Adds a plain value, in which * and ? stand for `character` unless they are between quotes.
 * With `unquote`, those quotes are IR's: they go, and the escapes between them are decoded. */
void glob_add_plain(struct glob *glob, struct str text, const char *character, bool unquote);

void glob_free(struct glob *glob);

#endif
