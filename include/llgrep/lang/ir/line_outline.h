/* Finds the names in lines of IR that stand alone, with the roles that one line can show. */
#ifndef LLGREP_LANG_IR_LINE_OUTLINE_H
#define LLGREP_LANG_IR_LINE_OUTLINE_H

#include "llgrep/lang/outline.h"

/* Adds one section to `outline`. */
void ir_outline_lines(struct outline *outline, struct str text, const struct section *section);

#endif
