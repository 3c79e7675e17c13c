/* --replace and --fix: an edit for each match. */
#ifndef LLGREP_EDIT_REPLACE_H
#define LLGREP_EDIT_REPLACE_H

#include "llgrep/edit/proposal.h"

propose_function propose_replacements, propose_fixes;

#endif
