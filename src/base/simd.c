#include "llgrep/base/simd.h"

#include "llgrep/base/mem.h"

#include <string.h>

#define INLINED inline __attribute__((always_inline))

/* Newlines are summed in byte lanes, which hold this many vectors before they could overflow. */
enum {
    LANE_LIMIT = 255,
    SURVEY_LANES = 32
};

/* A survey's findings, kept apart for each of 32 neighbouring positions. */
struct lanes {
    uint8_t newlines[SURVEY_LANES], first[SURVEY_LANES], other[SURVEY_LANES];
};

/* This has no branch, so that the compiler makes one vector step of it. It reads 33 bytes. */
static INLINED void survey_step(const uint8_t *at, const struct survey *survey,
                                struct lanes *restrict lanes) {
    const uint8_t(*pairs)[2] = survey->pairs;
    for (size_t i = 0; i < SURVEY_LANES; i++) {
        uint8_t byte = at[i];
        uint8_t next = at[i + 1];
#define IS(a, b) ((a) == (b) ? UINT8_MAX : 0)
#define IS_PAIR(n) (IS(byte, pairs[n][0]) & IS(next, pairs[n][1]))
        lanes->newlines[i] = (uint8_t)(lanes->newlines[i] + (byte == '\n'));
        lanes->first[i] |= (uint8_t)(IS(byte, survey->byte) | IS_PAIR(0));
        lanes->other[i] |= (uint8_t)(IS_PAIR(1) | IS_PAIR(2) | IS_PAIR(3));
#undef IS_PAIR
#undef IS
    }
}

/* Each kernel compiles this for its own instruction set. */
static INLINED void survey_text(const char *text, size_t len, struct survey *survey) {
    const uint8_t *at = (const uint8_t *)text;
    for (size_t done = 0; done < len;) {
        struct lanes lanes = {0};
        size_t steps = MIN((len - done - 1) / SURVEY_LANES, LANE_LIMIT);
        if (steps == 0) {
            uint8_t rest[SURVEY_LANES + 1] = {0};
            memcpy(rest, at + done, len - done);
            survey_step(rest, survey, &lanes);
            done = len;
        }
        for (; steps > 0; steps--, done += SURVEY_LANES)
            survey_step(at + done, survey, &lanes);
        for (size_t i = 0; i < SURVEY_LANES; i++) {
            survey->newlines += lanes.newlines[i];
            survey->has_byte_or_first_pair |= lanes.first[i] != 0;
            survey->has_other_pair |= lanes.other[i] != 0;
        }
    }
}

static void plain_survey(const char *text, size_t len, struct survey *survey) {
    survey_text(text, len, survey);
}

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512bw,bmi2,popcnt")))

/* A mask for the first `count` of 64 bytes. A masked load touches no other byte. */
AVX512 static uint64_t avx512_first(size_t count) {
    return _bzhi_u64(UINT64_MAX, (unsigned)MIN(count, 64));
}

AVX512 static inline uint64_t avx512_probe(const char *at, uint64_t wanted,
                                           const struct probe *probe) {
    __m512i differences = _mm512_setzero_si512();
#pragma GCC unroll 3
    for (size_t i = 0; i < PROBE_BYTES; i++)
        differences |= (_mm512_maskz_loadu_epi8(wanted, at + probe->offset[i]) |
                        _mm512_set1_epi8((char)probe->fold[i])) ^
                       _mm512_set1_epi8((char)probe->byte[i]);
    __m512i extra = _mm512_maskz_loadu_epi8(wanted, at) ^ _mm512_set1_epi8((char)probe->extra_byte);
    __m512i least = _mm512_min_epu8(differences, extra);
    return _mm512_mask_testn_epi8_mask(wanted, least, least);
}

AVX512 static size_t avx512_skip(const char *text, size_t count, const struct probe *probe) {
    size_t done = 0;
    uint64_t passed = 0;
    while (count - done >= 64 && !(passed = avx512_probe(text + done, UINT64_MAX, probe)))
        done += 64;
    if (!passed)
        passed = avx512_probe(text + done, avx512_first(count - done), probe);
    return passed ? done + (size_t)__builtin_ctzll(passed) : count;
}

AVX512 static size_t avx512_count_newlines(const char *text, size_t len, size_t *total) {
    size_t count = 0;
    for (size_t done = 0; done < len; done += 64) {
        __m512i bytes = _mm512_maskz_loadu_epi8(avx512_first(len - done), text + done);
        count +=
            (size_t)__builtin_popcountll(_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n')));
    }
    *total += count;
    return len;
}

AVX2 static __m256i avx2_load(const char *at) {
    return _mm256_loadu_si256((const void *)at);
}

AVX2 static __m256i avx2_test(const char *at, const struct probe *probe, size_t i) {
    __m256i bytes = avx2_load(at + probe->offset[i]);
    return _mm256_cmpeq_epi8(bytes | _mm256_set1_epi8((char)probe->fold[i]),
                             _mm256_set1_epi8((char)probe->byte[i]));
}

AVX2 static inline uint64_t avx2_probe(const char *at, const struct probe *probe) {
    __m256i all = avx2_test(at, probe, 0) & avx2_test(at, probe, 1) & avx2_test(at, probe, 2);
    __m256i extra_byte =
        _mm256_cmpeq_epi8(avx2_load(at), _mm256_set1_epi8((char)probe->extra_byte));
    return (uint32_t)_mm256_movemask_epi8(all | extra_byte);
}

AVX2 static size_t avx2_skip(const char *text, size_t count, const struct probe *probe) {
    size_t done = 0;
    for (; done + 64 <= count; done += 64) {
        uint64_t passed = avx2_probe(text + done, probe) | avx2_probe(text + done + 32, probe)
                                                               << 32;
        if (passed)
            return done + (size_t)__builtin_ctzll(passed);
    }
    if (count < 32)
        return 0;
    /* The rest, with vectors that overlap what has passed nothing. */
    for (; done < count; done += 32) {
        done = MIN(done, count - 32);
        uint64_t passed = avx2_probe(text + done, probe);
        if (passed)
            return done + (size_t)__builtin_ctzll(passed);
    }
    return count;
}

AVX2 static size_t avx2_count_newlines(const char *text, size_t len, size_t *total) {
    const __m256i newline = _mm256_set1_epi8('\n');
    size_t done = 0;
    while (len - done >= 32) {
        __m256i lanes = _mm256_setzero_si256();
        for (size_t left = MIN((len - done) / 32, LANE_LIMIT); left > 0; left--, done += 32)
            lanes = _mm256_sub_epi8(lanes, _mm256_cmpeq_epi8(avx2_load(text + done), newline));
        __m256i sums = _mm256_sad_epu8(lanes, _mm256_setzero_si256());
        *total += (size_t)(sums[0] + sums[1] + sums[2] + sums[3]);
    }
    return done;
}

AVX2 static __m256i avx2_look_up(const uint8_t table[16], __m256i nibbles) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                               nibbles);
}

/* The lookup ignores the upper half of a byte, but gives 0 for one that is not ASCII. */
AVX2 static inline size_t avx2_sift_by(const char *text, size_t count, const struct sieve *sieve,
                                       size_t width) {
    const __m256i nibble = _mm256_set1_epi8(15);
    size_t done = 0;
    for (; count - done >= 32; done += 32) {
        __m256i bits = _mm256_set1_epi8(-1);
#pragma GCC unroll 4
        for (size_t i = 0; i < width; i++) {
            __m256i bytes = avx2_load(text + done + i);
            bits &= avx2_look_up(sieve->low[i], bytes) &
                    avx2_look_up(sieve->high[i], _mm256_srli_epi16(bytes, 4) & nibble);
        }
        uint32_t passed =
            ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, _mm256_setzero_si256()));
        if (passed)
            return done + (size_t)__builtin_ctz(passed);
    }
    return done;
}

AVX2 static size_t avx2_sift(const char *text, size_t count, const struct sieve *sieve) {
    switch (sieve->width) {
    case 2:
        return avx2_sift_by(text, count, sieve, 2);
    case SIEVE_BYTES:
        return avx2_sift_by(text, count, sieve, SIEVE_BYTES);
    default:
        return avx2_sift_by(text, count, sieve, sieve->width);
    }
}

AVX2 static void avx2_survey(const char *text, size_t len, struct survey *survey) {
    survey_text(text, len, survey);
}

static __m128i sse2_load(const char *at) {
    return _mm_loadu_si128((const void *)at);
}

static __m128i sse2_test(const char *at, const struct probe *probe, size_t i) {
    __m128i bytes = sse2_load(at + probe->offset[i]);
    return _mm_cmpeq_epi8(bytes | _mm_set1_epi8((char)probe->fold[i]),
                          _mm_set1_epi8((char)probe->byte[i]));
}

static size_t sse2_skip(const char *text, size_t count, const struct probe *probe) {
    const __m128i extra_byte = _mm_set1_epi8((char)probe->extra_byte);
    size_t done = 0;
    for (; count - done >= 16; done += 16) {
        const char *at = text + done;
        __m128i all = sse2_test(at, probe, 0) & sse2_test(at, probe, 1) & sse2_test(at, probe, 2);
        int passed = _mm_movemask_epi8(all | _mm_cmpeq_epi8(sse2_load(at), extra_byte));
        if (passed)
            return done + (size_t)__builtin_ctz((unsigned)passed);
    }
    return done;
}

static size_t sse2_count_newlines(const char *text, size_t len, size_t *total) {
    const __m128i newline = _mm_set1_epi8('\n');
    size_t done = 0;
    while (len - done >= 16) {
        __m128i lanes = _mm_setzero_si128();
        for (size_t left = MIN((len - done) / 16, LANE_LIMIT); left > 0; left--, done += 16)
            lanes = _mm_sub_epi8(lanes, _mm_cmpeq_epi8(sse2_load(text + done), newline));
        __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
        *total += (size_t)(sums[0] + sums[1]);
    }
    return done;
}

#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define HAVE_NEON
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

static size_t neon_count_newlines(const char *text, size_t len, size_t *total) {
    const uint8x16_t newline = vdupq_n_u8('\n');
    size_t done = 0;
    while (len - done >= 16) {
        uint8x16_t lanes = vdupq_n_u8(0);
        for (size_t left = MIN((len - done) / 16, LANE_LIMIT); left > 0; left--, done += 16)
            lanes = vsubq_u8(lanes, vceqq_u8(neon_load(text + done), newline));
        *total += vaddlvq_u8(lanes);
    }
    return done;
}
#endif

static size_t no_skip(const char *text, size_t count, const struct probe *probe) {
    (void)text, (void)count, (void)probe;
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is the kernel's */
static size_t no_count(const char *text, size_t len, size_t *total) {
    (void)text, (void)len, (void)total;
    return 0;
}

const struct kernel *simd_kernels(void) {
    static const struct kernel kernels[] = {
#if defined(__x86_64__)
        {"avx512", avx512_skip, avx512_count_newlines, avx2_sift, avx2_survey},
        {"avx2", avx2_skip, avx2_count_newlines, avx2_sift, avx2_survey},
        {"sse2", sse2_skip, sse2_count_newlines, NULL, plain_survey},
#elif defined(HAVE_NEON)
        {"neon", neon_skip, neon_count_newlines, neon_sift, plain_survey},
#endif
        {"scalar", no_skip, no_count, NULL, plain_survey},
        {NULL, NULL, NULL, NULL, NULL},
    };
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2"))
        return kernels + 2;
    /* The processors with AVX-512 that lack VBMI2 lower their clock when they use it. */
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vbmi2"))
        return kernels + 1;
#endif
    return kernels;
}
