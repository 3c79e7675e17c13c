/* --delete removes the whole thing that each match lies in, such as an instruction or a directive.
 * A thing stays if the rest of the file still needs it. */
#ifndef LLGREP_EDIT_DELETE_DELETE_H
#define LLGREP_EDIT_DELETE_DELETE_H

#include "llgrep/edit/proposal.h"

propose_function propose_deletions;

#endif
