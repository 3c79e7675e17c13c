/* A series is the list of directives that one FileCheck command reads. Many tests have several
 * commands with the same series, which then needs to be looked at only once. */
#ifndef LLGREP_LANG_LIT_SERIES_H
#define LLGREP_LANG_LIT_SERIES_H

#include "llgrep/lang/lit/directive.h"

/* The series of one test that have been read so far. Zero is empty. */
struct series_set {
    struct map seen;
    struct buf key;
};

/* Makes `series` the list of those of `all` that `checker` reads. Returns false instead if a
 * command with the same prefixes has been read with the same `tag`. */
bool series_read(struct series_set *set, directive_vec *series, const directive_vec *all,
                 const struct prefixes *prefixes, const struct checker *checker, unsigned tag);

void series_set_free(struct series_set *set);

#endif
