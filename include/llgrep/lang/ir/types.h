/* The syntax of IR's types. In a pattern, `_` may stand for a type or a part of one.
 *
 * type = base { "*" | "addrspace" "(" number ")" "*" | "(" parameters ")" } */
#ifndef LLGREP_LANG_IR_TYPES_H
#define LLGREP_LANG_IR_TYPES_H

#include "llgrep/lang/lexeme.h"

/* Whether `run` starts with what can only be a type, and not with a name or `_`. */
bool starts_with_type(struct lexemes run);

/* The length of the base type that `run` starts with, or 0. */
size_t type_base_length(struct lexemes run);

/* The length of the one suffix that `run` starts with, or 0. */
size_t type_suffix_length(struct lexemes run);

/* The length of the whole type that `run` starts with, or 0. */
size_t type_length(struct lexemes run);

/* Whether `type` is a pointer, opaque or typed. If so, gives its address space, which is empty for
 * the default one, and what it points to, which is empty for `ptr`. */
bool type_is_pointer(struct lexemes type, struct lexemes *address_space, struct lexemes *pointee);

/* What a call returns, if `type` is written for it: the type itself, unless that is a function. */
struct lexemes type_returned(struct lexemes type);

/* The text of a type that is one lexeme; for any other type it is empty. In MLIR the dimensions and
 * the element type are one lexeme, so `4xi32` gives `i32`. */
struct str type_word(struct lexemes type);

/* The type of the elements of a vector, or of a tensor in MLIR. Any other type is returned as it
 * is. */
struct lexemes type_element(struct lexemes type);

/* The N of the integer type `iN`, the byte type `bN` or MLIR's `siN` and `uiN`; or 0 for any other
 * type. */
size_t type_bit_width(struct lexemes type);

#endif
