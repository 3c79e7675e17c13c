/* Tells `%x` the type from `%x` the value, by what stands around it. */
#ifndef LLGREP_LANG_IR_TYPE_POSITION_H
#define LLGREP_LANG_IR_TYPE_POSITION_H

#include "llgrep/base/str.h"

/* Whether the name at this span of a line of IR stands where a type does. */
bool stands_as_type(struct str text, struct span name);

#endif
