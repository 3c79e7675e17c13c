/* Finds the few lines of a function that a pattern can match in, so that no others are lexed. */
#ifndef LLGREP_LANG_IR_EXCERPT_H
#define LLGREP_LANG_IR_EXCERPT_H

#include "llgrep/lang/section.h"

/* The text between the braces of a function. It is empty if the function cannot be cut at its
 * lines, because it is broken, or because a string or a comment runs over several. */
struct span ir_cuttable_body(struct str text, const struct section *section,
                             const struct function *function);

/* Some whole statements of `body`, among them the one that has the byte at `offset`. They start no
 * earlier than `body` does, and divide into the same instructions as they do in their function. */
struct span ir_statements_around(struct str text, struct span body, size_t offset);

#endif
