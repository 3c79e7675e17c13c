/* Turns the roots of a search into the files that git has under them. */
#ifndef LLGREP_INPUT_GIT_SELECT_H
#define LLGREP_INPUT_GIT_SELECT_H

#include "llgrep/input/git/history.h"
#include "llgrep/input/roots.h"

/* Makes each root a ROOT_VERSIONS. With `only_changes` it gets the files that have changed, each
 * with its past; otherwise those of --rev. Reports errors, and leaves out what they are about. */
bool select_versions(struct inputs *inputs, const struct history *history, bool only_changes);

#endif
