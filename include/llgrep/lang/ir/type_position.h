/* Tells `%x` the type from `%x` the value, by what stands around it. */
#ifndef LLGREP_LANG_IR_TYPE_POSITION_H
#define LLGREP_LANG_IR_TYPE_POSITION_H

#include "llgrep/lang/lexeme.h"

/* Whether the name at `index` in the lexemes of one line stands where a type does. */
bool stands_as_type(struct lexemes line, size_t index);

#endif
