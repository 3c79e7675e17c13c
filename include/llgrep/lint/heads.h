/* Finds the lines that may be meant as directives, though FileCheck passes over them. */
#ifndef LLGREP_LINT_HEADS_H
#define LLGREP_LINT_HEADS_H

#include "llgrep/lint/linter.h"

/* The heads of the document, in order. */
head_vec *linter_heads(struct linter *linter);

/* The words that are used as prefixes on lines that are not live, such as `OLD-NEXT:` or a RUN line
 * that is switched off. The value of each is the number of lines that give it a suffix. */
const struct map *linter_shown_prefixes(struct linter *linter);

/* Whether the head stands where a directive would, and not in code or a string. */
bool head_is_placed(struct linter *linter, const struct head *head);

#endif
