/* The values of numeric literals, however they are spelled. */
#ifndef LLGREP_LANG_IR_CONSTANTS_H
#define LLGREP_LANG_IR_CONSTANTS_H

#include "llgrep/base/wide.h"
#include "llgrep/lang/lexeme.h"

/* A number, which may be every element of a vector. */
struct scalar {
    struct str text;     /* An integer, a floating-point literal, `true` or `false`. */
    struct lexemes type; /* It is empty if no type is written. */
};

/* The length of the number that `run` starts with, such as `-1` or `+nan(0x1)`, or 0. */
size_t number_length(struct lexemes run);

/* Gives the number that `value` is, or that all its elements are, as in `splat (i8 1)` and
 * `zeroinitializer`. Returns false if there is no such number, as in `<i8 1, i8 poison>`. `type`
 * may be empty. */
bool scalar_of(struct lexemes type, struct lexemes value, struct scalar *scalar);

/* Whether `wanted`, a literal of a pattern, equals `actual` at the width of `actual`. So 255
 * matches `i8 -1`. */
bool scalar_matches(struct str wanted, const struct scalar *actual);

/* Whether two numbers, perhaps of different types, have the same value. */
bool scalars_equal(const struct scalar *a, const struct scalar *b);

/* Gives the signed value of an integer of 2 to 64 bits. Returns false for anything else. */
bool scalar_as_signed(const struct scalar *scalar, long long *value);

/* If it is an integer, gives its value as it is written, not cut to its width. */
bool scalar_as_wide(const struct scalar *scalar, struct arena *arena, struct wide *value);

/* Splits an element of a vector, `i32 1`, into its type, which may be left out, and its value. */
struct lexemes element_value(struct lexemes element, struct lexemes *type);

#endif
