/* The comments that silence findings: `llgrep: allow RULE` and `llgrep: allow-file RULE`. */
#ifndef LLGREP_LINT_ALLOW_H
#define LLGREP_LINT_ALLOW_H

#include "llgrep/lint/linter.h"

/* The allow comments of the document, in order. */
allow_vec *linter_allows(struct linter *linter);

/* Skips any allow comments that start at `offset`, and returns the start of the line after them. */
size_t linter_skip_allows(struct linter *linter, size_t offset);

/* Removes the findings that an allow comment covers, and marks their rules as used there. The
 * findings must be in order. */
void linter_silence(struct linter *linter);

/* Moves `name` on to the next rule's name in `allow`, and returns false at the end. At first,
 * `name` must be an empty span at the start of the list. */
bool allow_next_name(const struct allow *allow, struct str text, struct span *name);

#endif
