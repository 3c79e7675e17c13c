/* The kernels for AVX-512, AVX2 and SSE2. */
#include "llgrep/base/simd/kernel.h"
#include "llgrep/base/simd/shared.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,pclmul,popcnt")))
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

AVX2 static INLINED uint64_t avx2_bits(__m256i mask) {
    return (uint32_t)_mm256_movemask_epi8(mask);
}

AVX2 static INLINED __m256i avx2_is(__m256i bytes, char c) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(c));
}

AVX2 static INLINED __m256i avx2_probe(const char *at, const struct probe *probe, bool folds) {
    __m256i all = _mm256_set1_epi8(-1);
#pragma GCC unroll 3
    for (size_t i = 0; i < PROBE_BYTES; i++) {
        __m256i fold = _mm256_set1_epi8((char)(folds ? probe->fold[i] : 0));
        all &= avx2_is(avx2_load(at + probe->offset[i]) | fold, (char)probe->byte[i]);
    }
    return all | avx2_is(avx2_load(at), (char)probe->extra_byte);
}

AVX2 static INLINED size_t avx2_skip_by(const char *text, size_t count, struct probe probe,
                                        bool folds) {
    size_t done = 0;
    for (; done + 64 <= count; done += 64) {
        __m256i low = avx2_probe(text + done, &probe, folds);
        __m256i high = avx2_probe(text + done + 32, &probe, folds);
        if (avx2_bits(low | high))
            return done + (size_t)__builtin_ctzll(avx2_bits(low) | avx2_bits(high) << 32);
    }
    if (count < 32)
        return 0;
    /* The rest, with vectors that overlap what has passed nothing. */
    for (; done < count; done += 32) {
        done = MIN(done, count - 32);
        uint64_t passed = avx2_bits(avx2_probe(text + done, &probe, folds));
        if (passed)
            return done + (size_t)__builtin_ctzll(passed);
    }
    return count;
}

AVX2 static size_t avx2_skip(const char *text, size_t count, const struct probe *probe) {
    return probe->fold[0] | probe->fold[1] | probe->fold[2]
               ? avx2_skip_by(text, count, *probe, true)
               : avx2_skip_by(text, count, *probe, false);
}

AVX2 static size_t avx2_count_newlines(const char *text, size_t len, size_t *total) {
    const __m256i newline = _mm256_set1_epi8('\n');
    size_t done = 0;
    while (len - done >= 32) {
        __m256i counts = _mm256_setzero_si256();
        for (size_t left = MIN((len - done) / 32, LANE_LIMIT); left > 0; left--, done += 32)
            counts = _mm256_sub_epi8(counts, _mm256_cmpeq_epi8(avx2_load(text + done), newline));
        __m256i sums = _mm256_sad_epu8(counts, _mm256_setzero_si256());
        *total += (size_t)(sums[0] + sums[1] + sums[2] + sums[3]);
    }
    return done;
}

AVX2 static __m256i avx2_table(const uint8_t table[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
}

AVX2 static __m256i avx2_look_up(const uint8_t table[16], __m256i nibbles) {
    return _mm256_shuffle_epi8(avx2_table(table), nibbles);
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

AVX2 static INLINED __m256i avx2_find_quads(const char *at, const __m256i *expected) {
    __m256i first = avx2_load(at);
    __m256i found = _mm256_set1_epi8(-1);
#pragma GCC unroll 4
    for (size_t i = 0; i < QUAD_BYTES; i++)
        found &= _mm256_cmpeq_epi8(avx2_load(at + i), _mm256_shuffle_epi8(expected[i], first));
    return found;
}

AVX2 static size_t avx2_skip_to_quad(const char *text, size_t count, const struct quads *quads) {
    __m256i expected[QUAD_BYTES];
#pragma GCC unroll 4
    for (size_t i = 0; i < QUAD_BYTES; i++)
        expected[i] = avx2_table(quads->expected[i]);
    size_t done = 0;
    for (; count - done >= 64; done += 64) {
        uint64_t found = avx2_bits(avx2_find_quads(text + done, expected)) |
                         avx2_bits(avx2_find_quads(text + done + 32, expected)) << 32;
        if (found)
            return done + (size_t)__builtin_ctzll(found);
    }
    if (count < 32)
        return 0;
    for (; done < count; done += 32) {
        done = MIN(done, count - 32);
        uint64_t found = avx2_bits(avx2_find_quads(text + done, expected));
        if (found)
            return done + (size_t)__builtin_ctzll(found);
    }
    return count;
}

AVX2 static INLINED __m256i avx2_find_hazards(const char *at) {
    __m256i bytes = avx2_load(at);
    __m256i next = avx2_load(at + 1);
    return (avx2_is(bytes, '/') & avx2_is(next, '*')) |
           (avx2_is(bytes, '\r') & ~avx2_is(next, '\n'));
}

AVX2 static INLINED struct marks avx2_mark(const char *at, const struct stops *stops) {
    struct marks marks = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < BLOCK; i += 32) {
        __m256i bytes = avx2_load(at + i);
        __m256i stopping = _mm256_setzero_si256();
#pragma GCC unroll 5
        for (size_t j = 0; j < STOP_BYTES; j++)
            if (stops)
                stopping |= avx2_is(bytes, stops->bytes[j]);
        marks.quotes |= avx2_bits(avx2_is(bytes, '"')) << i;
        marks.newlines |= avx2_bits(avx2_is(bytes, '\n')) << i;
        marks.hazards |= avx2_bits(avx2_find_hazards(at + i)) << i;
        __m256i records = avx2_is(bytes, '#') & avx2_is(avx2_load(at + i + 1), 'd');
        marks.stops |= avx2_bits(stopping & ~records) << i;
    }
    /* A multiplication by all ones that carries nothing adds each bit to all those above it. */
    marks.parity = (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)marks.quotes), _mm_set1_epi8(-1), 0));
    return marks;
}

AVX2 static struct halt avx2_walk_code(const char *text, size_t count, size_t len,
                                       const struct stops *stops) {
    return stops ? walk_blocks(text, count, len, stops, avx2_mark)
                 : walk_blocks(text, count, len, NULL, avx2_mark);
}

/* Records what really stands at the `suspects` of the block at `block`. */
static void confirm(struct survey *survey, const struct quads *quads, struct str text, size_t block,
                    uint64_t suspects) {
    for (; suspects != 0; suspects &= suspects - 1) {
        size_t at = block + (size_t)__builtin_ctzll(suspects);
        if (at >= text.len)
            break;
        survey->is_plain &= !is_hazard(text, at);
        size_t word = quad_at(quads, text, at);
        if (word < quads->count)
            survey->ends[word] = at + QUAD_BYTES;
    }
}

/* Finds every quad and hazard, and a few other places. It saves a third of the work by looking at
 * only the low four bits of a first byte. */
AVX2 static INLINED __m256i avx2_find_suspects(const char *at, const __m256i *expected) {
    static const uint8_t after_slash[16] = {['/' & 15] = '*'};
    __m256i first = avx2_load(at);
    __m256i found = _mm256_set1_epi8(-1);
#pragma GCC unroll 3
    for (size_t i = 1; i < QUAD_BYTES; i++)
        found &= _mm256_cmpeq_epi8(avx2_load(at + i), _mm256_shuffle_epi8(expected[i], first));
    return found | avx2_is(first, '\r') |
           _mm256_cmpeq_epi8(avx2_load(at + 1), avx2_look_up(after_slash, first));
}

/* One pass takes a third of the time of walking, counting and finding quads one after another. */
AVX2 static struct survey avx2_survey(const char *text, size_t len, const struct quads *quads) {
    __m256i expected[QUAD_BYTES];
#pragma GCC unroll 4
    for (size_t i = 0; i < QUAD_BYTES; i++)
        expected[i] = avx2_table(quads->expected[i]);
    struct survey survey = {.is_plain = true};
    uint64_t open_lines = 0;
    uint64_t carried = 0;
    size_t newlines = 0;
    char last_block[BLOCK + QUAD_BYTES];
    for (size_t done = 0; done < len; done += BLOCK) {
        const char *at = text + done;
        if (__builtin_expect(len - done < sizeof last_block, false))
            at = memcpy(memset(last_block, 0, sizeof last_block), at, len - done);
        struct marks marks = avx2_mark(at, NULL);
        open_lines |= marks.newlines & (marks.parity ^ carried);
        carried ^= -(marks.parity >> (BLOCK - 1));
        newlines += (size_t)__builtin_popcountll(marks.newlines);
        __m256i low = avx2_find_suspects(at, expected);
        __m256i high = avx2_find_suspects(at + 32, expected);
        if (__builtin_expect(avx2_bits(low | high) != 0, false))
            confirm(&survey, quads, (struct str){text, len}, done,
                    avx2_bits(low) | avx2_bits(high) << 32);
    }
    survey.newlines = newlines;
    survey.is_plain &= (open_lines | carried) == 0;
    return survey;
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

static size_t sse2_skip_to_quad(const char *text, size_t count, const struct quads *quads) {
    lanes words[MOST_QUADS][QUAD_BYTES];
    for (size_t i = 0; i < quads->count; i++)
        for (size_t j = 0; j < QUAD_BYTES; j++)
            words[i][j] = (lanes){0} + (uint8_t)quads->words[i][j];
    size_t done = 0;
    for (; count - done >= LANES; done += LANES) {
        const char *at = text + done;
        lane_mask found = {0};
        for (size_t i = 0; i < quads->count; i++)
            found |= (lanes_at(at) == words[i][0]) & (lanes_at(at + 1) == words[i][1]) &
                     (lanes_at(at + 2) == words[i][2]) & (lanes_at(at + 3) == words[i][3]);
        if (lanes_first(found) < LANES)
            return done + lanes_first(found);
    }
    return done;
}

static size_t sse2_count_newlines(const char *text, size_t len, size_t *total) {
    const __m128i newline = _mm_set1_epi8('\n');
    size_t done = 0;
    while (len - done >= 16) {
        __m128i counts = _mm_setzero_si128();
        for (size_t left = MIN((len - done) / 16, LANE_LIMIT); left > 0; left--, done += 16)
            counts = _mm_sub_epi8(counts, _mm_cmpeq_epi8(sse2_load(text + done), newline));
        __m128i sums = _mm_sad_epu8(counts, _mm_setzero_si128());
        *total += (size_t)(sums[0] + sums[1]);
    }
    return done;
}

const struct kernel *simd_kernels(void) {
    static const struct kernel kernels[] = {
        {"avx512", avx512_skip, avx512_count_newlines, avx2_sift, avx2_skip_to_quad, avx2_walk_code,
         avx2_survey},
        {"avx2", avx2_skip, avx2_count_newlines, avx2_sift, avx2_skip_to_quad, avx2_walk_code,
         avx2_survey},
        {"sse2", sse2_skip, sse2_count_newlines, NULL, sse2_skip_to_quad, lanes_walk_code, NULL},
        SCALAR_KERNEL,
        {0},
    };
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("pclmul"))
        return kernels + 2;
    /* The processors with AVX-512 that lack VBMI2 lower their clock when they use it. */
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vbmi2"))
        return kernels + 1;
    return kernels;
}
#endif
