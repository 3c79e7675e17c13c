/* Finds out which of the new files were deleted under another name. */
#ifndef LLGREP_INPUT_GIT_RENAMES_H
#define LLGREP_INPUT_GIT_RENAMES_H

#include "llgrep/input/roots.h"

/* Gives each version without a past that of the deleted file which has half or more of its lines,
 * if there is one. A file that cannot be read is left as it is. */
void renames_find(version_vec *versions, const version_vec *deleted, struct blobs *blobs);

#endif
