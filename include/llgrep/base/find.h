/* Fast searches: for a literal, for a few short words, and past strings. Also counts lines. */
#ifndef LLGREP_BASE_FIND_H
#define LLGREP_BASE_FIND_H

#include "llgrep/base/simd/kernel.h"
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

/* Prepares to search for `words`, which has the four bytes of each, one word after another. */
struct quads quads_make(const char *words);

/* The offset of the first of the words from `offset` on, or the length of `text`. */
size_t quads_find(const struct kernel *kernel, const struct quads *quads, struct str text,
                  size_t offset);

/* Passes over the code in `span`, and over strings that close on their own line. No string may be
 * open where it starts. It halts at any of `stops` outside a string, unless that is NULL; at the
 * start of a block comment; at a CR that no LF follows; and at the end of the span. If a string is
 * open there, or at the end of a line, it halts at the opening quote instead.
 *
 * A string runs from a quote to the next, even in a line comment. That does no harm, since the
 * comment ends with the line, and a line that is passed over leaves nothing open. */
size_t skip_plain_code(const struct kernel *kernel, struct str text, struct span span,
                       const struct stops *stops);

/* Asks three questions of all of `text` at once. */
struct survey survey_code(const struct kernel *kernel, struct str text, const struct quads *quads);

/* How many newlines `text` has. */
size_t count_newlines(const struct kernel *kernel, struct str text);

#endif
