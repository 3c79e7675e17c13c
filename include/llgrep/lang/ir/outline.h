/* Finds the names and the functions of IR. */
#ifndef LLGREP_LANG_IR_OUTLINE_H
#define LLGREP_LANG_IR_OUTLINE_H

#include "llgrep/lang/outline.h"

/* Adds one section to `outline`. */
void ir_outline(struct outline *outline, struct str text, const struct section *section,
                enum outline_detail detail);

/* Four letters each of `define`, `comdat` and `declare`, for `quads_make`. These are the words that
 * matter to a coarse outline. */
#define IR_KEYWORD_QUADS                                                                           \
    "fine"                                                                                         \
    "omda"                                                                                         \
    "lare"

#endif
