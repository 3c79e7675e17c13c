/* Just enough YAML to find the regions and the functions of a MIR module. */
#ifndef LLGREP_LANG_MIR_LAYOUT_H
#define LLGREP_LANG_MIR_LAYOUT_H

#include "llgrep/lang/layout.h"

/* Adds the sections (at least one) and the machine functions of `text` from `start` on. */
void mir_layout_scan(struct layout *layout, struct str text, size_t start, size_t module);

#endif
