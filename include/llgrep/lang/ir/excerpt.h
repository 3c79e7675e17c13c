/* Finds the few lines of a function that a pattern can match in, so that no others are lexed. */
#ifndef LLGREP_LANG_IR_EXCERPT_H
#define LLGREP_LANG_IR_EXCERPT_H

#include "llgrep/lang/section.h"

/* The text between the braces of a function. It is empty if the function cannot be cut at its
 * lines, because it is broken, or because a string or a comment runs over several. */
struct span ir_cuttable_body(struct str text, const struct section *section,
                             const struct function *function);

/* A short run of whole statements of `body` that includes the byte at `offset`. The run divides
 * into the same instructions by itself as it does within its function. */
struct span ir_statements_around(struct str text, struct span body, size_t offset);

#endif
