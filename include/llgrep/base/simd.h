/* The loops that touch every byte, once for each instruction set.
 *
 * A kernel may stop short of the end of its input, and says how far it got.
 * The scalar loops in find.c finish the job, and are the whole of it when there is no kernel. */
#ifndef LLGREP_BASE_SIMD_H
#define LLGREP_BASE_SIMD_H

#include <stdbool.h>
#include <stddef.h>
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
    SURVEY_PAIRS = 4
};

/* What one pass finds out about a text. Set `byte` and `pairs`, none to NUL, and zero the rest. */
struct survey {
    uint8_t byte;
    uint8_t pairs[SURVEY_PAIRS][2]; /* of neighbouring bytes */
    bool has_byte_or_first_pair, has_other_pair;
    size_t newlines;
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

    /* Surveys all of the text. */
    void (*survey)(const char *text, size_t len, struct survey *survey);
};

/* The kernels that this processor can run, fastest first. The last is "scalar", which does
 * nothing, and a NULL name follows it. */
const struct kernel *simd_kernels(void);

#endif
