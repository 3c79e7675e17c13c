/* Fast search for a literal, and counting of lines. */
#ifndef LLGREP_BASE_FIND_H
#define LLGREP_BASE_FIND_H

#include "llgrep/base/simd.h"
#include "llgrep/base/str.h"

struct needle {
    struct str literal; /* borrowed; never empty */
    bool caseless;
    bool has_extra;
    struct probe probe;
    const struct kernel *kernel; /* the fastest there is, unless a test changes it */
};

/* Prepares to search for `literal`. Unless `extra_byte` is NUL, each such byte is also a find, in
 * the same pass. */
struct needle needle_make(struct str literal, bool caseless, char extra_byte);

/* The offset of the first find from `offset` on, or the length of `text`. */
size_t needle_find(const struct needle *needle, struct str text, size_t offset);

/* The rank of a byte in LLVM's tests, from 0 for the commonest. */
size_t byte_rarity(char c, bool caseless);

/* How many newlines `text` has. */
size_t count_newlines(const struct kernel *kernel, struct str text);

#endif
