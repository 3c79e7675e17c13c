/* The values of floating-point literals, in the spellings of every version of LLVM. */
#ifndef LLGREP_LANG_IR_FLOATS_H
#define LLGREP_LANG_IR_FLOATS_H

#include "llgrep/lang/lexeme.h"

bool is_float_type(struct lexemes type);

/* Whether two literals have the same value, once each is rounded to its own type. Bits are
 * compared, so -0.0 is not 0.0, and a NaN equals itself. */
bool floats_equal(struct str a, struct lexemes a_type, struct str b, struct lexemes b_type);

#endif
