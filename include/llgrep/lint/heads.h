/* Finds the lines that may be meant as directives, and tells them from prose and code. */
#ifndef LLGREP_LINT_HEADS_H
#define LLGREP_LINT_HEADS_H

#include "llgrep/lint/linter.h"

/* The heads of the document, in order. */
head_vec *linter_heads(struct linter *linter);

/* The words that the file shows to be prefixes, though no directive that has them is live. Each
 * has the number of lines that give it a suffix, as `OLD-NEXT:` does. */
const struct map *linter_shown(struct linter *linter);

/* Whether the head stands where a directive would, and not in code or a string. */
bool head_is_placed(struct linter *linter, const struct head *head);

/* Whether the words of `text` are those of an English sentence. */
bool is_sentence(struct str text);

/* Whether `text` has a `{{...}}` or `[[...]]` that FileCheck would accept. */
bool has_filecheck_syntax(struct linter *linter, struct str text);

/* Whether a part of `word`, such as TODO, says that the line is a remark or is off on purpose. */
bool is_remark(struct str word);

#endif
