/* Runs the rules on a document, and silences what its allow comments cover. */
#ifndef LLGREP_LINT_RUN_H
#define LLGREP_LINT_RUN_H

#include "llgrep/lint/linter.h"

/* All the findings of the set of rules `wanted`, in order. They last until the linter is used
 * again, and their messages and fixes last as long as `arena`. */
const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted);

#endif
