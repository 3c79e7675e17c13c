/* Lists the names in MIR, and finds the registers that instructions define. */
#ifndef LLGREP_LANG_MIR_OUTLINE_H
#define LLGREP_LANG_MIR_OUTLINE_H

#include "llgrep/lang/outline.h"

/* Adds one section to `outline`. */
void mir_outline(struct outline *outline, struct str text, const struct section *section,
                 enum outline_detail detail);

#endif
