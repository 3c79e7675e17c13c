/* Finds out which of the new files were deleted under another name. */
#ifndef LLGREP_INPUT_GIT_RENAMES_H
#define LLGREP_INPUT_GIT_RENAMES_H

#include "llgrep/input/roots.h"

/* Looks at the versions that have no past in the given base. Each gets the past of the deleted file
 * that has half or more of its lines, if there is one. A file that cannot be read gets none. */
void renames_find(version_vec *versions, const version_vec *deleted, size_t base,
                  struct blobs *blobs);

#endif
