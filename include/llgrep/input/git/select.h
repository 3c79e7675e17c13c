/* Turns the roots of a search into the files that git has under them. */
#ifndef LLGREP_INPUT_GIT_SELECT_H
#define LLGREP_INPUT_GIT_SELECT_H

#include "llgrep/input/git/history.h"
#include "llgrep/input/roots.h"

/* Makes each root a ROOT_VERSIONS. With `only_changes` it gets the files that have changed, each
 * with its past; otherwise those of --rev. Reports errors, and leaves out what they are about. */
bool select_versions(struct inputs *inputs, const struct history *history, bool only_changes);

/* resolve.c: where a PATH lies in the repository. */

/* Returns the operand's path from the top of the repository, for the caller to free. The top itself
 * is the empty string, and a path outside is NULL. Links are followed on disk, or with --rev in the
 * commit. */
char *resolve_operand(const struct history *history, const char *operand);

/* Does the same for a `path` from the top, in the commit of --rev. A loop also gives NULL. */
char *resolve_links(const struct history *history, struct str path);

/* Whether `path`, or a directory above it, is a submodule. */
bool resolve_in_submodule(const struct history *history, struct str path);

/* Whether `path` is on disk although git ignores it. This is false with --rev and --staged, which
 * do not read the work tree. */
bool resolve_is_ignored(const struct history *history, struct str path);

/* contents.c: where the bytes of a version come from. */

/* In a partial clone, fetches at once all the blobs that the search will read. */
void contents_fetch(const struct repository *repository, const version_vec *versions,
                    const version_vec *deleted);

/* Has a staged version read from disk, if the file there has the same lines. git may convert line
 * ends and the encoding as it stages a file, and an edit must be made to the bytes on disk. */
void contents_prefer_disk(struct blobs *blobs, struct version *version);

/* renames.c */

/* Finds the files that were renamed since the given base. A version without a past there takes the
 * past of a deleted file that has half or more of its lines. An unreadable file is not paired. */
void renames_find(version_vec *versions, const version_vec *deleted, size_t base,
                  struct blobs *blobs);

#endif
