/* Whole numbers of any size. The arithmetic is exact; `wide_signed` and `wide_unsigned` then cut a
 * result to the width of a type. A number never changes, and lives as long as its arena. */
#ifndef LLGREP_BASE_WIDE_H
#define LLGREP_BASE_WIDE_H

#include "llgrep/base/arena.h"
#include "llgrep/base/str.h"

/* This is two's complement, with the lowest limb first. The sign goes on past the last limb, and no
 * limb only repeats it. So zero has no limbs. */
struct wide {
    const uint32_t *limbs;
    size_t count;
};

struct wide wide_of_size(struct arena *arena, size_t value);

/* `digits` are all valid in `base`, which is at most 16. */
struct wide wide_of_digits(struct arena *arena, struct str digits, unsigned base);

/* The value of a number that is not negative, or `limit` if that is less. */
size_t wide_at_most(struct wide a, size_t limit);

bool wide_is_negative(struct wide a);

/* Returns -1, 0 or 1. */
int wide_compare(struct wide a, struct wide b);

/* The number of bits below those that repeat the sign: 8 for 255 and for -256. */
size_t wide_bit_length(struct wide a);

/* The number of ones in a number that is not negative. */
size_t wide_count_ones(struct wide a);

/* The number of zeros below the lowest one, in a number that is not zero. */
size_t wide_trailing_zeros(struct wide a);

/* The value that the lowest `width` bits have. `width` is not 0. */
struct wide wide_signed(struct arena *arena, struct wide a, size_t width);
struct wide wide_unsigned(struct arena *arena, struct wide a, size_t width);

struct wide wide_add(struct arena *arena, struct wide a, struct wide b);
struct wide wide_subtract(struct arena *arena, struct wide a, struct wide b);
struct wide wide_negate(struct arena *arena, struct wide a);
struct wide wide_multiply(struct arena *arena, struct wide a, struct wide b);

/* These two round toward zero, as C does. `b` is not zero. */
struct wide wide_divide(struct arena *arena, struct wide a, struct wide b);
struct wide wide_remainder(struct arena *arena, struct wide a, struct wide b);

struct wide wide_not(struct arena *arena, struct wide a);
struct wide wide_and(struct arena *arena, struct wide a, struct wide b);
struct wide wide_or(struct arena *arena, struct wide a, struct wide b);
struct wide wide_xor(struct arena *arena, struct wide a, struct wide b);

struct wide wide_shift_left(struct arena *arena, struct wide a, size_t bits);

/* The sign fills the top. */
struct wide wide_shift_right(struct arena *arena, struct wide a, size_t bits);

#endif
