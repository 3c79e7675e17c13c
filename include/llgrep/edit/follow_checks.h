/* Follows renames into a file's directives and `; preds` comments. */
#ifndef LLGREP_EDIT_FOLLOW_CHECKS_H
#define LLGREP_EDIT_FOLLOW_CHECKS_H

#include "llgrep/edit/edits.h"
#include "llgrep/edit/symbols.h"

/* Adds the edits, and refuses the symbols that cannot be followed. */
void follow_checks(struct symbols *symbols, struct edits *edits);

#endif
