/* Finds the names and the functions of MLIR. A function is any operation that defines a symbol and
 * has a body, so functions may nest. */
#ifndef LLGREP_LANG_MLIR_OUTLINE_H
#define LLGREP_LANG_MLIR_OUTLINE_H

#include "llgrep/lang/outline.h"

/* Adds one section to `outline`. It also marks the definitions that are unused. */
void mlir_outline(struct outline *outline, struct str text, const struct section *section,
                  enum outline_detail detail);

#endif
