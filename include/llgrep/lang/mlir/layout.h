/* Tells MLIR from other text, and divides it into its parts. */
#ifndef LLGREP_LANG_MLIR_LAYOUT_H
#define LLGREP_LANG_MLIR_LAYOUT_H

#include "llgrep/lang/section.h"

/* The tokens that `refs:` and `code:` see in MLIR are those of any language with this syntax. */
#define MLIR_SYNTAX (SYNTAX_SLASHES | SYNTAX_DOTTED_WORDS)

/* Whether the first line of code in `text` can only be MLIR. */
bool mlir_recognise(struct str text);

/* See struct language. Each part between `// -----` lines is a section and a module. */
void mlir_lay_out(struct layout *layout, struct str text, size_t start, size_t module);

#endif
