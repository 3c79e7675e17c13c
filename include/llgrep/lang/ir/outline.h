/* Finds the names and the functions of IR. */
#ifndef LLGREP_LANG_IR_OUTLINE_H
#define LLGREP_LANG_IR_OUTLINE_H

#include "llgrep/lang/outline.h"

/* Adds one section to `outline`. */
void ir_outline(struct outline *outline, struct str text, const struct section *section,
                enum outline_detail detail);

#endif
