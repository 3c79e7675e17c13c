/* What a variable of an `inst:` pattern stands for. */
#ifndef LLGREP_MATCH_BINDING_H
#define LLGREP_MATCH_BINDING_H

#include "llgrep/lang/lexeme.h"

/* The value is empty while the variable stands for nothing. */
struct binding {
    struct lexemes type, value;
};

#endif
