/* The languages that a test can be written in, and the dialects that they are made of. */
#ifndef LLGREP_LANG_HOST_H
#define LLGREP_LANG_HOST_H

#include "llgrep/lang/token.h"

/* What a stretch of code is, for the fields that look at one language only. */
enum language {
    LANGUAGE_OTHER,
    LANGUAGE_IR,
    LANGUAGE_MIR,
};

struct dialect_info {
    lex_function *lex;
    enum language language;
};

/* By enum dialect. */
extern const struct dialect_info dialects[];

struct host {
    const char *name;    /* for --lang */
    const char *endings; /* of file names, in any letter case, with a space between each two */
    bool walked;         /* a walk takes files with those endings */
    /* Whether a text whose file name says nothing is in this language. */
    bool (*recognises)(struct str text);
    /* Adds the sections (at least one) and the machine functions of `text` from `start` on. */
    void (*lay_out)(struct layout *layout, struct str text, size_t start, size_t module);
};

/* The bytes that the comment markers of these languages are made of. */
#define COMMENT_MARKER_BYTES ";#/*"

/* These two return NULL if there is no such language. */
const struct host *host_named(struct str name);
const struct host *host_of_path(struct str path);

/* The language that `text` is most likely in. */
const struct host *host_of_text(struct str text);

#endif
