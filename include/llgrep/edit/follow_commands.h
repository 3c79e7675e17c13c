/* Finds the renames that a test's RUN lines depend on. Those are never edited. */
#ifndef LLGREP_EDIT_FOLLOW_COMMANDS_H
#define LLGREP_EDIT_FOLLOW_COMMANDS_H

#include "llgrep/edit/symbols.h"

/* Refuses the symbols that a command names, and all if the checks are in another file. */
void follow_commands(struct symbols *symbols);

#endif
