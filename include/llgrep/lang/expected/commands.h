/* The FileCheck commands of a test, each with its directives and the languages that it may check.
 */
#ifndef LLGREP_LANG_EXPECTED_COMMANDS_H
#define LLGREP_LANG_EXPECTED_COMMANDS_H

#include "llgrep/lang/document.h"

/* Set `document`, and zero the rest. */
struct check_commands {
    struct document *document;
    directive_vec directives; /* These are the current command's. */
    unsigned languages;       /* This is the set of those that its input may have. */

    size_t next;     /* This is the index of the next checker. */
    struct map seen; /* This has the key of each command so far. */
    struct buf key;
};

/* Goes on to the next command that checks one of the `wanted` languages, and does not read the same
 * directives as an earlier one. Returns false at the end. */
bool check_commands_next(struct check_commands *commands, unsigned wanted);

void check_commands_free(struct check_commands *commands);

#endif
