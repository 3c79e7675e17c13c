/* Reads just enough YAML to find the sections and the functions of a MIR module. */
#ifndef LLGREP_LANG_MIR_LAYOUT_H
#define LLGREP_LANG_MIR_LAYOUT_H

#include "llgrep/lang/section.h"

/* Whether `text` starts as MIR does. */
bool mir_recognise(struct str text);

/* See struct language. */
void mir_lay_out(struct layout *layout, struct str text, size_t start, size_t module);

#endif
