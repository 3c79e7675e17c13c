/* What a variable stands for, judging by the code around its `[[...]]`. */
#ifndef LLGREP_LINT_PLACES_H
#define LLGREP_LINT_PLACES_H

#include "llgrep/lint/linter.h"

enum place_kind {
    PLACE_OTHER,    /* a type, a global, an attribute, a number, or anything else */
    PLACE_VALUE,    /* a local value or a block of IR, MIR or MLIR */
    PLACE_REGISTER, /* in assembly */
};

enum place_role {
    PLACE_UNKNOWN,
    PLACE_RESULT,    /* %[[A:.*]] = add */
    PLACE_PARAMETER, /* of a function, a block or a region */
    PLACE_OPERAND,   /* return %[[A:.*]] */
};

struct place {
    enum place_kind kind;
    enum place_role role;
    struct span span; /* the whole `[[...]]` */
    struct str regex;
    /* The `%` of a value may stand before the brackets, or be a part of what the regex matches. */
    bool follows_sigil, holds_sigil;
    struct str opcode;   /* the opcode before the variable; empty if its line has none */
    bool may_cover_more; /* Its regex may match more than one name. */
    bool is_pointer;     /* A pointer's type stands before it. */
    bool is_number;      /* It is the result of arithmetic. */
    bool is_type;        /* It stands where IR has a type, as in `alloca %[[T]]`. */
    bool opens_region;   /* Its line ends in a brace. */
};

/* `event` must define or use a string, and `checker` must be a command that reads it. */
struct place place_of_variable(struct linter *linter, const struct event *event,
                               const struct checker *checker);

/* Whether `pattern` matches the first line of a function, or of another operation of MLIR that sees
 * no value from outside. */
bool opens_function(struct str pattern);

#endif
