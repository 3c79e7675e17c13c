/* Turns the roots of a search into the files that git has under them. */
#ifndef LLGREP_INPUT_GIT_SELECT_H
#define LLGREP_INPUT_GIT_SELECT_H

#include "llgrep/input/git/history.h"
#include "llgrep/input/roots.h"

/* Makes each root a ROOT_VERSIONS. With `only_changes` it gets the files that have changed, each
 * with its past; otherwise those of --rev. Reports errors, and leaves out what they are about. */
bool select_versions(struct inputs *inputs, const struct history *history, bool only_changes);

/* Returns the operand's path from the top of the repository, for the caller to free. The top itself
 * is the empty string, and a path outside is NULL. Links are followed on disk, or with --rev in the
 * commit. */
char *resolve_operand(const struct history *history, const char *operand);

/* Does the same for a `path` from the top, in the commit of --rev. A loop also gives NULL. */
char *resolve_links(const struct history *history, struct str path);

/* Looks at the versions that have no past in the given base. Each gets the past of the deleted file
 * that has half or more of its lines, if there is one. A file that cannot be read gets none. */
void renames_find(version_vec *versions, const version_vec *deleted, size_t base,
                  struct blobs *blobs);

#endif
