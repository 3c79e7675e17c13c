/* Follows renames into the rest of a test, and refuses those that cannot be followed. */
#ifndef LLGREP_EDIT_FOLLOW_FOLLOW_H
#define LLGREP_EDIT_FOLLOW_FOLLOW_H

#include "llgrep/edit/edits.h"
#include "llgrep/edit/renaming.h"

/* Refuses the symbols that a RUN line names. If the checks are in another file, refuses all. */
void follow_commands(struct renaming *renaming);

/* Refuses the symbols of MLIR that the code may also name in a string or by a bare word. */
void follow_mlir_code(struct renaming *renaming);

/* Adds the edits of the directives, of MLIR's `expected-error` and of the `; preds` comments. */
void follow_checks(struct renaming *renaming, struct edits *edits);

#endif
