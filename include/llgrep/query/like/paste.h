/* Finds the code in what people paste. Every line keeps its number, for messages. */
#ifndef LLGREP_QUERY_LIKE_PASTE_H
#define LLGREP_QUERY_LIKE_PASTE_H

#include "llgrep/base/buf.h"
#include "llgrep/lang/lit/directive.h"

/* Zero is empty. */
struct paste {
    /* The code, without Markdown or a diff's signs. Alive2's notation is turned into IR. */
    struct buf code;
    struct buf checks;        /* Only the lines that have FileCheck's directives. */
    directive_vec directives; /* The directives in `checks` that one FileCheck command reads. */
    size_t last_changed_line; /* The last line of code that a diff changes, or 0. */
    bool has_both_sides; /* It is a diff with both old and new code. The new code is left out. */
    bool changes_only_checks; /* It is a diff, and its code is only context. */
};

void paste_read(struct paste *paste, struct str text);
void paste_free(struct paste *paste);

#endif
