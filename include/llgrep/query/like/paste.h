/* Finds the code in what people paste. Every line keeps its number, for messages. */
#ifndef LLGREP_QUERY_LIKE_PASTE_H
#define LLGREP_QUERY_LIKE_PASTE_H

#include "llgrep/base/buf.h"
#include "llgrep/lang/lit/directive.h"

/* Zero is empty. */
struct paste {
    struct buf code;   /* This has no Markdown, no marks of a diff, and IR in place of Alive2's. */
    struct buf checks; /* This has only the lines with FileCheck's directives. */
    directive_vec directives; /* These lie in `checks`, and are those of one command. */
    bool has_both_sides;      /* It is a diff that adds code too, which has been left out. */
    bool changes_only_checks; /* It is a diff, and its code is only context. */
};

void paste_read(struct paste *paste, struct str text);
void paste_free(struct paste *paste);

#endif
