/* Tells a comment for people from a pattern for FileCheck. */
#ifndef LLGREP_LINT_PROSE_H
#define LLGREP_LINT_PROSE_H

#include "llgrep/lint/linter.h"

/* Whether the words of `text` are those of an English sentence. */
bool is_sentence(struct str text);

/* Whether `text` has a `{{...}}` or `[[...]]` that FileCheck would accept. Its parts are left in
 * `linter->parts`. */
bool has_filecheck_syntax(struct linter *linter, struct str text);

/* Whether a part of `word`, such as TODO, says that the line is a remark or is off on purpose. */
bool is_remark(struct str word);

#endif
