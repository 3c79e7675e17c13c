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
    struct span span; /* of the `[[...]]` */
    struct str regex;
    /* What marks a value or a register, such as `%` or `x`, may be written before the brackets or
     * be part of what they match. */
    bool follows_sigil, holds_sigil;
    struct str opcode;          /* of its line; empty if that has none before the variable */
    bool may_cover_more;        /* Its regex may be there to match more than one name. */
    bool is_pointer, is_number; /* Its line shows that, by its type or by what makes it. */
    bool is_type;               /* It stands where IR has a type, as in `alloca %[[T]]`. */
    bool opens_region;          /* its line ends in a brace */
};

/* `mention` must be of a string, and `checker` is a command that reads it. */
struct place place_of_mention(struct linter *linter, const struct mention *mention,
                              const struct checker *checker);

/* Whether `pattern` is that of the first line of a function, or of an operation of MLIR that sees
 * no value from outside. */
bool opens_function(struct str pattern);

#endif
