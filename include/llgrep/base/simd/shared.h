/* What the kernels share. Each file in this folder defines `simd_kernels` for one kind of
 * processor. */
#ifndef LLGREP_BASE_SIMD_SHARED_H
#define LLGREP_BASE_SIMD_SHARED_H

#include "llgrep/base/lanes.h"
#include "llgrep/base/mem.h"
#include "llgrep/base/simd/kernel.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define HAVE_NEON
#endif

#define INLINED inline __attribute__((always_inline))

/* Newlines are summed in byte lanes, which hold this many vectors before they could overflow. */
enum {
    LANE_LIMIT = 255
};

/* Code is walked in blocks of this many bytes, so that a mask has a bit for each. */
enum {
    BLOCK = 64
};

/* What stands in a block of text, with a bit for each byte. */
struct marks {
    uint64_t quotes, newlines;
    uint64_t parity;  /* An odd number of the block's quotes stand at or before this byte. */
    uint64_t hazards; /* the start of a block comment, and a CR that no LF follows */
    uint64_t stops;
};

static inline bool is_hazard(struct str text, size_t offset) {
    char next = str_peek(text, offset + 1);
    return (text.ptr[offset] == '/' && next == '*') || (text.ptr[offset] == '\r' && next != '\n');
}

/* Marks a block. It also reads the byte after that. `stops` may be NULL. */
typedef struct marks mark_function(const char *at, const struct stops *stops);

/* Each kernel compiles this with its own way to mark a block. */
static INLINED struct halt walk_blocks(const char *text, size_t count, size_t len,
                                       const struct stops *stops, mark_function *mark) {
    char last_block[BLOCK + 1];
    uint64_t carried = 0; /* It is all ones if a string is open where the block starts. */
    for (size_t done = 0;; done += BLOCK) {
        const char *at = text + done;
        if (len - done <= BLOCK)
            at = memcpy(memset(last_block, 0, sizeof last_block), at, len - done);
        struct marks marks = mark(at, stops);
        uint64_t strings = marks.parity ^ marks.quotes ^ carried;
        uint64_t halts = marks.hazards | (marks.newlines & strings) | (marks.stops & ~strings);
        if (count - done < BLOCK)
            halts |= (uint64_t)1 << (count - done);
        if (halts) {
            size_t first = (size_t)__builtin_ctzll(halts);
            return (struct halt){done + first, strings >> first & 1};
        }
        carried ^= -(marks.parity >> (BLOCK - 1));
    }
}

/* Sixteen bytes at a time, for SSE2 and NEON alike. */

#if defined(__x86_64__) || defined(HAVE_NEON)
static INLINED struct marks lanes_mark(const char *at, const struct stops *stops) {
    struct marks marks = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK; i += LANES) {
        lanes bytes = lanes_at(at + i);
        lanes next = lanes_at(at + i + 1);
        lane_mask hazards = ((bytes == '/') & (next == '*')) | ((bytes == '\r') & (next != '\n'));
        lane_mask stopping = {0};
#pragma GCC unroll 5
        for (size_t j = 0; j < STOP_BYTES; j++)
            if (stops)
                stopping |= bytes == (uint8_t)stops->bytes[j];
        marks.quotes |= lanes_bits(bytes == '"') << i;
        marks.newlines |= lanes_bits(bytes == '\n') << i;
        marks.hazards |= lanes_bits(hazards) << i;
        marks.stops |= lanes_bits(stopping & ~((bytes == '#') & (next == 'd'))) << i;
    }
    marks.parity = marks.quotes;
#pragma GCC unroll 6
    for (unsigned shift = 1; shift < BLOCK; shift *= 2)
        marks.parity ^= marks.parity << shift;
    return marks;
}

static inline struct halt lanes_walk_code(const char *text, size_t count, size_t len,
                                          const struct stops *stops) {
    return stops ? walk_blocks(text, count, len, stops, lanes_mark)
                 : walk_blocks(text, count, len, NULL, lanes_mark);
}
#endif

/* The kernel that uses no vectors leaves nearly all the work to the loops in find.c. */
size_t no_skip(const char *text, size_t count, const struct probe *probe);
size_t no_count(const char *text, size_t len, size_t *total);
size_t no_skip_to_quad(const char *text, size_t count, const struct quads *quads);
struct halt scalar_walk_code(const char *text, size_t count, size_t len, const struct stops *stops);

#define SCALAR_KERNEL                                                                              \
    { "scalar", no_skip, no_count, NULL, no_skip_to_quad, scalar_walk_code, NULL }

#endif
