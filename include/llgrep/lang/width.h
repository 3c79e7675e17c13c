/* How many bits a value has, as far as the text of its function tells. */
#ifndef LLGREP_LANG_WIDTH_H
#define LLGREP_LANG_WIDTH_H

#include "llgrep/lang/body.h"

enum {
    MOST_WIDTH = 1 << 24 /* MLIR's integers are narrower than this, and LLVM's are too. */
};

/* The width of an integer or a floating-point number, or of the elements of a vector. `type` is the
 * one that is written with the value, and may be empty. The result is 0 if the width is unknown, as
 * that of a pointer or of MLIR's `index` is. */
size_t value_width(struct body *body, struct lexemes type, struct lexemes value);

#endif
