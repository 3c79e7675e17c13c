/* Sixteen bytes at a time, for scans that are too short to repay a call. The compiler turns these
 * vectors into the instructions that every processor of its target has. */
#ifndef LLGREP_BASE_LANES_H
#define LLGREP_BASE_LANES_H

#include "llgrep/base/str.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANES = 16
};

/* A comparison of two gives a mask: all ones in each lane where it holds. */
typedef uint8_t lanes __attribute__((vector_size(LANES)));
typedef int8_t lane_mask __attribute__((vector_size(LANES)));

static inline lanes lanes_at(const char *at) {
    lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static inline lane_mask lanes_between(lanes bytes, uint8_t low, uint8_t high) {
    /* The shift makes it a signed comparison, which more processors have. */
    return (lane_mask)(bytes + (uint8_t)(0x80 - low)) <= (int8_t)(high - low - 0x80);
}

/* A bit for each lane, with the first lane's lowest. */
static inline uint64_t lanes_bits(lane_mask mask) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
#else
    /* Each lane keeps its own bit, and a multiplication adds up the eight lanes of a half. */
    lanes bits = (lanes)mask & (lanes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    return (halves[0] * ones >> 56) | (halves[1] * ones >> 56) << 8;
#endif
}

/* The index of the first lane that is set, or LANES. */
static inline size_t lanes_first(lane_mask mask) {
#ifdef __SSE2__
    return (size_t)__builtin_ctz((unsigned)_mm_movemask_epi8((__m128i)mask) | 1U << LANES);
#else
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    if ((halves[0] | halves[1]) == 0)
        return LANES;
    size_t first = halves[0] ? 0 : LANES / 2;
    while (!mask[first])
        first++;
    return first;
#endif
}

/* The same as `str_skip` for CHAR_NAME. */
static inline size_t skip_name(struct str text, size_t offset) {
    for (; offset + LANES <= text.len; offset += LANES) {
        lanes bytes = lanes_at(text.ptr + offset);
        size_t len =
            lanes_first(~(lanes_between(bytes | 0x20, 'a', 'z') | lanes_between(bytes, '0', '9') |
                          lanes_between(bytes, '-', '.') | (bytes == '_') | (bytes == '$')));
        if (len < LANES)
            return offset + len;
    }
    return str_skip(text, offset, CHAR_NAME);
}

/* The offset of the first `a` or `b` from `offset` on, or the length. */
static inline size_t find_either(struct str text, size_t offset, char a, char b) {
    for (; offset + LANES <= text.len; offset += LANES) {
        lanes bytes = lanes_at(text.ptr + offset);
        size_t len = lanes_first((bytes == (uint8_t)a) | (bytes == (uint8_t)b));
        if (len < LANES)
            return offset + len;
    }
    while (offset < text.len && text.ptr[offset] != a && text.ptr[offset] != b)
        offset++;
    return offset;
}

/* The same as `str_skip_back` for CHAR_PREFIX. */
static inline size_t skip_prefix_back(struct str text, size_t offset) {
#ifdef __SSE2__
    if (offset >= LANES) {
        lanes bytes = lanes_at(text.ptr + offset - LANES);
        unsigned others = (unsigned)_mm_movemask_epi8(
            (__m128i) ~(lanes_between(bytes | 0x20, 'a', 'z') | lanes_between(bytes, '0', '9') |
                        (bytes == '_') | (bytes == '-')));
        if (others != 0)
            return offset - ((size_t)__builtin_clz(others) - LANES);
    }
#endif
    return str_skip_back(text, offset, CHAR_PREFIX);
}

#endif
