/* The opcodes of LLVM 3 to 23, and what is known of each. */
#ifndef LLGREP_LANG_IR_OPCODES_H
#define LLGREP_LANG_IR_OPCODES_H

#include "llgrep/base/str.h"

#include <limits.h>

/* How the operands are written. */
enum shape {
    SHAPE_LIST,     /* Each operand has its own type. */
    SHAPE_ONE_TYPE, /* The first operand's type holds for both. */
    SHAPE_POINTEE,  /* The type that is pointed to comes first, since LLVM 3.7. */
    SHAPE_TYPED,    /* A type comes first. */
    SHAPE_CAST,     /* A type comes last, after `to` or a comma. */
    SHAPE_PHI,
    SHAPE_CALL,
};

enum opcode_trait {
    OPCODE_COMMUTES = 1 << 0,
    OPCODE_COMPARES = 1 << 1,
    OPCODE_ENDS_BLOCK = 1 << 2,
    OPCODE_NO_RESULT = 1 << 3,
    OPCODE_HAS_CASES = 1 << 4, /* Some operands stand between square brackets. */
    OPCODE_COMMON = 1 << 5,    /* Most files have it, so it makes a poor prefilter. */
    OPCODE_IS_HEADER = 1 << 6, /* It is `declare` or `define`. */
};

#define ANY_NUMBER UINT_MAX

struct opcode {
    const char *name;
    enum shape shape;
    unsigned most_operands;
    unsigned traits;
    const char *words; /* The words that it allows, with spaces between them. NULL allows any. */
};

/* The opcodes are in byte order. */
extern const struct opcode opcodes[];
extern const size_t opcode_count;

/* Returns NULL if there is no such opcode. */
const struct opcode *opcode_named(struct str name);

/* The same, but `declare` and `define` count too, as they do in a pattern. */
const struct opcode *opcode_or_header_named(struct str name);

/* The flags that `fast` stands for. */
#define FAST_MATH_FLAGS "nnan ninf nsz arcp contract afn reassoc"

/* The words that say how an atomic instruction is ordered. */
#define ORDERINGS "unordered monotonic acquire release acq_rel seq_cst syncscope singlethread"

/* The predicate that holds if the operands change places, such as `ugt` for `ult`. Any other word
 * is returned as it is. */
struct str swapped_predicate(struct str word);

/* Whether the first two arguments of that function may change places. */
bool intrinsic_commutes(struct str name);

#endif
