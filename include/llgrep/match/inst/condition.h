/* Decides the condition of a pattern for the values that its variables have taken. */
#ifndef LLGREP_MATCH_INST_CONDITION_H
#define LLGREP_MATCH_INST_CONDITION_H

#include "llgrep/lang/body.h"
#include "llgrep/match/binding.h"
#include "llgrep/query/inst/condition.h"

/* `bindings` is indexed by variable, and its lexemes are those of `body`. A condition is false as a
 * whole if it comes to a part that has no value, such as a division by zero. */
bool condition_holds(const struct condition *condition, const struct binding *bindings,
                     struct body *body);

#endif
