/* --rename: gives symbols new names, in code and in the checks. */
#ifndef LLGREP_EDIT_RENAME_H
#define LLGREP_EDIT_RENAME_H

#include "llgrep/edit/proposal.h"

propose_function propose_renames;

#endif
