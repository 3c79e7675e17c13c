/* Finds the heads that are near misses of a live directive or of a lit keyword. */
#ifndef LLGREP_LINT_MISSPELLINGS_H
#define LLGREP_LINT_MISSPELLINGS_H

#include "llgrep/lint/linter.h"

/* The heads of the document, each with its `misspelling` worked out. */
const head_vec *linter_spelled_heads(struct linter *linter);

#endif
