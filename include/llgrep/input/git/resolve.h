/* Finds what a path is called in a repository. Each result is from the top, empty for the top
 * itself, and the caller's to free. It is NULL if the path leads out of the repository. */
#ifndef LLGREP_INPUT_GIT_RESOLVE_H
#define LLGREP_INPUT_GIT_RESOLVE_H

#include "llgrep/input/git/history.h"

/* For an operand. Its links are followed on disk, or with --rev in the commit. */
char *resolve_operand(const struct history *history, const char *operand);

/* Follows the links of `path` in the commit of --rev. A loop also gives NULL. */
char *resolve_links(const struct history *history, struct str path);

#endif
