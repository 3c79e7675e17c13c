/* The kernel for 64-bit Arm. */
#include "llgrep/base/simd/kernel.h"
#include "llgrep/base/simd/shared.h"

#if defined(HAVE_NEON)
#include <arm_neon.h>

static uint8x16_t neon_load(const char *at) {
    return vld1q_u8((const uint8_t *)at);
}

static uint8x16_t neon_test(const char *at, const struct probe *probe, size_t i) {
    uint8x16_t bytes = neon_load(at + probe->offset[i]);
    return vceqq_u8(bytes | vdupq_n_u8(probe->fold[i]), vdupq_n_u8(probe->byte[i]));
}

static size_t neon_skip(const char *text, size_t count, const struct probe *probe) {
    const uint8x16_t extra_byte = vdupq_n_u8(probe->extra_byte);
    size_t done = 0;
    for (; count - done >= 16; done += 16) {
        const char *at = text + done;
        uint8x16_t all =
            neon_test(at, probe, 0) & neon_test(at, probe, 1) & neon_test(at, probe, 2);
        /* NEON has no movemask. Narrowing leaves four bits for each lane. */
        uint8x8_t nibbles =
            vshrn_n_u16(vreinterpretq_u16_u8(all | vceqq_u8(neon_load(at), extra_byte)), 4);
        uint64_t passed = vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
        if (passed)
            return done + (size_t)__builtin_ctzll(passed) / 4;
    }
    return done;
}

static size_t neon_sift(const char *text, size_t count, const struct sieve *sieve) {
    size_t done = 0;
    for (; count - done >= 16; done += 16) {
        uint8x16_t bits = vdupq_n_u8(0xff);
        for (size_t i = 0; i < sieve->width; i++) {
            uint8x16_t bytes = neon_load(text + done + i);
            bits &= vqtbl1q_u8(vld1q_u8(sieve->low[i]), bytes & vdupq_n_u8(15)) &
                    vqtbl1q_u8(vld1q_u8(sieve->high[i]), vshrq_n_u8(bytes, 4));
        }
        uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(vtstq_u8(bits, bits)), 4);
        uint64_t passed = vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
        if (passed)
            return done + (size_t)__builtin_ctzll(passed) / 4;
    }
    return done;
}

static size_t neon_skip_to_quad(const char *text, size_t count, const struct quads *quads) {
    size_t done = 0;
    for (; count - done >= 16; done += 16) {
        uint8x16_t slots = neon_load(text + done) & vdupq_n_u8(15);
        uint8x16_t found = vdupq_n_u8(0xff);
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD_BYTES; i++)
            found &= vceqq_u8(neon_load(text + done + i),
                              vqtbl1q_u8(vld1q_u8(quads->expected[i]), slots));
        if (vmaxvq_u8(found))
            return done + lanes_first((lane_mask)found);
    }
    return done;
}

static size_t neon_count_newlines(const char *text, size_t len, size_t *total) {
    const uint8x16_t newline = vdupq_n_u8('\n');
    size_t done = 0;
    while (len - done >= 16) {
        uint8x16_t counts = vdupq_n_u8(0);
        for (size_t left = MIN((len - done) / 16, LANE_LIMIT); left > 0; left--, done += 16)
            counts = vsubq_u8(counts, vceqq_u8(neon_load(text + done), newline));
        *total += vaddlvq_u8(counts);
    }
    return done;
}

const struct kernel *simd_kernels(void) {
    static const struct kernel kernels[] = {
        {"neon", neon_skip, neon_count_newlines, neon_sift, neon_skip_to_quad, lanes_walk_code,
         NULL},
        SCALAR_KERNEL,
        {0},
    };
    return kernels;
}
#endif
