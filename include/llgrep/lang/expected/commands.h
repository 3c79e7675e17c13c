/* Lists a test's FileCheck commands, each with its directives and the languages that it checks. */
#ifndef LLGREP_LANG_EXPECTED_COMMANDS_H
#define LLGREP_LANG_EXPECTED_COMMANDS_H

#include "llgrep/lang/document.h"
#include "llgrep/lang/lit/series.h"

/* Set `document`, and zero the rest. */
struct check_commands {
    struct document *document;
    directive_vec directives; /* the directives of the current command */
    unsigned languages;       /* the set of languages that its input may have */

    size_t next; /* the index of the next checker */
    struct series_set seen;
};

/* Goes on to the next command that checks one of the `wanted` languages, and does not read the same
 * directives as an earlier one. Returns false at the end. */
bool check_commands_next(struct check_commands *commands, unsigned wanted);

void check_commands_free(struct check_commands *commands);

#endif
