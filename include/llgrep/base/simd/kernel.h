/* The loops that touch every byte, once for each instruction set.
 *
 * A kernel may stop short of the end of its input, and says how far it got.
 * The scalar loops in find.c finish the job, and are the whole of it when there is no kernel. */
#ifndef LLGREP_BASE_SIMD_KERNEL_H
#define LLGREP_BASE_SIMD_KERNEL_H

#include "llgrep/base/str.h"

#include <stdint.h>

enum {
    PROBE_BYTES = 3
};

/* A cheap test of a position `p` in a text. It passes if `text[p] == extra_byte`, or if
 * `(text[p + offset[i]] | fold[i]) == byte[i]` for every `i`. */
struct probe {
    size_t offset[PROBE_BYTES];
    uint8_t byte[PROBE_BYTES];
    uint8_t fold[PROBE_BYTES]; /* 0x20 to ignore a letter's case */
    uint8_t extra_byte;
};

enum {
    SIEVE_BYTES = 4
};

/* A cheap test of a position `p` for many literals of ASCII at once. With `c` for `text[p + i]`, it
 * passes if some bit is set for every `i` in both `low[i][c & 15]` and `high[i][c >> 4]`. */
struct sieve {
    size_t width; /* how many `i` there are */
    uint8_t low[SIEVE_BYTES][16], high[SIEVE_BYTES][16];
};

enum {
    QUAD_BYTES = 4,
    MOST_QUADS = 8
};

/* A few words of four ASCII bytes, to be found in one pass. Their first bytes differ in the low
 * four bits, so those bits of a byte of text say which word could start there. */
struct quads {
    size_t count;
    char words[MOST_QUADS][QUAD_BYTES];
    uint8_t expected[QUAD_BYTES][16]; /* This has each byte of that word, by those bits. */
};

/* The index of the word that starts at `offset`, or the number of words if none does. */
static inline size_t quad_at(const struct quads *quads, struct str text, size_t offset) {
    size_t word = offset + QUAD_BYTES <= text.len ? 0 : quads->count;
    while (word < quads->count && memcmp(text.ptr + offset, quads->words[word], QUAD_BYTES) != 0)
        word++;
    return word;
}

enum {
    STOP_BYTES = 5
};

/* Bytes to stop at, unless they are in a string. To have fewer, repeat one. `#d` is never a stop,
 * because compilers write a debug record such as `#dbg_value` on every other line. */
struct stops {
    char bytes[STOP_BYTES + 1]; /* a string */
};

/* Where a walk over code has stopped, and whether an odd number of quotes comes before that. */
struct halt {
    size_t offset;
    bool is_in_string;
};

/* What the other kernel functions would say of a whole text. */
struct survey {
    size_t newlines;
    size_t ends[MOST_QUADS]; /* where each word ends for the last time, or 0 if it is absent */
    bool is_plain;           /* `skip_plain_code` passes over all of it. */
};

struct kernel {
    const char *name;
    /* Returns a position, at most `count`, before which none passes the probe. The bytes that
     * the probe reads for the first `count` positions must exist. */
    size_t (*skip)(const char *text, size_t count, const struct probe *probe);
    /* Adds the newlines in a front part of the text to `total`, and returns that part's length. */
    size_t (*count_newlines)(const char *text, size_t len, size_t *total);

    /* As `skip`, for a sieve. It is NULL where the processor cannot look bytes up in a table. */
    size_t (*sift)(const char *text, size_t count, const struct sieve *sieve);
    /* As `skip`, for quads. */
    size_t (*skip_to_quad)(const char *text, size_t count, const struct quads *quads);

    /* Does the work of `skip_plain_code` on the first `count` bytes of `len`, always to the end. */
    struct halt (*walk_code)(const char *text, size_t count, size_t len, const struct stops *stops);

    /* Surveys all of the text in one pass. It is NULL where that is no faster than three. */
    struct survey (*survey)(const char *text, size_t len, const struct quads *quads);
};

/* The kernels that this processor can run, fastest first. The last is "scalar", which uses
 * no vectors, and a NULL name follows it. */
const struct kernel *simd_kernels(void);

#endif
