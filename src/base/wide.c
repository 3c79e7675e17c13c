#include "llgrep/base/wide.h"

enum {
    LIMB_BITS = 32
};

static const struct wide zero;

bool wide_is_negative(struct wide a) {
    return a.count > 0 && a.limbs[a.count - 1] >> (LIMB_BITS - 1);
}

static uint32_t sign_limb(struct wide a) {
    return wide_is_negative(a) ? UINT32_MAX : 0;
}

static uint32_t limb_at(struct wide a, size_t index) {
    return index < a.count ? a.limbs[index] : sign_limb(a);
}

static uint32_t *new_limbs(struct arena *arena, size_t count) {
    return arena_alloc(arena, count, sizeof(uint32_t));
}

static struct wide trimmed(const uint32_t *limbs, size_t count) {
    while (count > 0 && limbs[count - 1] == sign_limb((struct wide){limbs, count - 1}))
        count--;
    return (struct wide){limbs, count};
}

struct wide wide_of_size(struct arena *arena, size_t value) {
    uint32_t *limbs = new_limbs(arena, 3);
    limbs[0] = (uint32_t)value;
    limbs[1] = (uint32_t)((uint64_t)value >> LIMB_BITS);
    return trimmed(limbs, 3);
}

struct wide wide_of_digits(struct arena *arena, struct str digits, unsigned base) {
    uint32_t *limbs = new_limbs(arena, digits.len / 8 + 2);
    size_t count = 0;
    for (size_t digit = 0; digit < digits.len; digit++) {
        uint64_t carry = char_hex_value(digits.ptr[digit]);
        for (size_t i = 0; i < count; i++, carry >>= LIMB_BITS) {
            carry += (uint64_t)limbs[i] * base;
            limbs[i] = (uint32_t)carry;
        }
        if (carry > 0)
            limbs[count++] = (uint32_t)carry;
    }
    return trimmed(limbs, count + 1);
}

size_t wide_at_most(struct wide a, size_t limit) {
    assert(!wide_is_negative(a));
    uint64_t low = limb_at(a, 0) | (uint64_t)limb_at(a, 1) << LIMB_BITS;
    return wide_bit_length(a) > 64 || low > limit ? limit : (size_t)low;
}

int wide_compare(struct wide a, struct wide b) {
    if (wide_is_negative(a) != wide_is_negative(b))
        return wide_is_negative(a) ? -1 : 1;
    for (size_t i = MAX(a.count, b.count); i-- > 0;)
        if (limb_at(a, i) != limb_at(b, i))
            return limb_at(a, i) < limb_at(b, i) ? -1 : 1;
    return 0;
}

size_t wide_bit_length(struct wide a) {
    for (size_t i = a.count; i-- > 0;)
        if (a.limbs[i] != sign_limb(a))
            return (i + 1) * LIMB_BITS - (size_t)__builtin_clz(a.limbs[i] ^ sign_limb(a));
    return 0;
}

size_t wide_count_ones(struct wide a) {
    assert(!wide_is_negative(a));
    size_t ones = 0;
    for (size_t i = 0; i < a.count; i++)
        ones += (size_t)__builtin_popcount(a.limbs[i]);
    return ones;
}

size_t wide_trailing_zeros(struct wide a) {
    assert(a.count > 0);
    size_t i = 0;
    while (a.limbs[i] == 0)
        i++;
    return i * LIMB_BITS + (size_t)__builtin_ctz(a.limbs[i]);
}

/* The lowest `width` bits, with all those above them set or clear. */
static struct wide cut(struct arena *arena, struct wide a, size_t width, bool is_negative) {
    if (is_negative == wide_is_negative(a) && wide_bit_length(a) <= width)
        return a;
    size_t top = width / LIMB_BITS;
    uint32_t *limbs = new_limbs(arena, top + 1);
    for (size_t i = 0; i <= top; i++)
        limbs[i] = limb_at(a, i);
    uint32_t above = UINT32_MAX << width % LIMB_BITS;
    limbs[top] = is_negative ? limbs[top] | above : limbs[top] & ~above;
    return trimmed(limbs, top + 1);
}

struct wide wide_signed(struct arena *arena, struct wide a, size_t width) {
    assert(width > 0);
    return cut(arena, a, width, limb_at(a, (width - 1) / LIMB_BITS) >> (width - 1) % LIMB_BITS & 1);
}

struct wide wide_unsigned(struct arena *arena, struct wide a, size_t width) {
    return cut(arena, a, width, false);
}

/* Sets `count` limbs of `out`, which may be those of `a`, to `a + b` or `a - b`. */
static void add_limbs(uint32_t *out, size_t count, struct wide a, struct wide b, bool subtracts) {
    uint32_t a_sign = sign_limb(a);
    uint64_t carry = subtracts;
    for (size_t i = 0; i < count; i++, carry >>= LIMB_BITS) {
        carry += (uint64_t)(i < a.count ? a.limbs[i] : a_sign) +
                 (subtracts ? ~limb_at(b, i) : limb_at(b, i));
        out[i] = (uint32_t)carry;
    }
}

static struct wide sum(struct arena *arena, struct wide a, struct wide b, bool subtracts) {
    size_t count = MAX(a.count, b.count) + 1;
    uint32_t *limbs = new_limbs(arena, count);
    add_limbs(limbs, count, a, b, subtracts);
    return trimmed(limbs, count);
}

struct wide wide_add(struct arena *arena, struct wide a, struct wide b) {
    return sum(arena, a, b, false);
}

struct wide wide_subtract(struct arena *arena, struct wide a, struct wide b) {
    return sum(arena, a, b, true);
}

struct wide wide_negate(struct arena *arena, struct wide a) {
    return wide_subtract(arena, zero, a);
}

static struct wide negated_if(struct arena *arena, struct wide a, bool negates) {
    return negates ? wide_negate(arena, a) : a;
}

static struct wide magnitude(struct arena *arena, struct wide a) {
    return negated_if(arena, a, wide_is_negative(a));
}

struct wide wide_multiply(struct arena *arena, struct wide a, struct wide b) {
    struct wide x = magnitude(arena, a);
    struct wide y = magnitude(arena, b);
    uint32_t *limbs = new_limbs(arena, x.count + y.count);
    for (size_t i = 0; i < x.count; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < y.count; j++, carry >>= LIMB_BITS) {
            carry += (uint64_t)x.limbs[i] * y.limbs[j] + limbs[i + j];
            limbs[i + j] = (uint32_t)carry;
        }
        limbs[i + y.count] = (uint32_t)carry;
    }
    return negated_if(arena, trimmed(limbs, x.count + y.count),
                      wide_is_negative(a) != wide_is_negative(b));
}

struct division {
    struct wide quotient, remainder;
};

/* This is long division of the magnitudes, one bit at a time. */
static struct division divide(struct arena *arena, struct wide a, struct wide b) {
    assert(b.count > 0);
    a = magnitude(arena, a);
    b = magnitude(arena, b);
    uint32_t *quotient = new_limbs(arena, a.count);
    uint32_t *limbs = new_limbs(arena, b.count + 1);
    struct wide rest = {limbs, b.count + 1};
    for (size_t bit = wide_bit_length(a); bit-- > 0;) {
        add_limbs(limbs, rest.count, rest, rest, false);
        limbs[0] |= a.limbs[bit / LIMB_BITS] >> bit % LIMB_BITS & 1;
        if (wide_compare(rest, b) >= 0) {
            add_limbs(limbs, rest.count, rest, b, true);
            quotient[bit / LIMB_BITS] |= (uint32_t)1 << bit % LIMB_BITS;
        }
    }
    return (struct division){trimmed(quotient, a.count), trimmed(limbs, rest.count)};
}

struct wide wide_divide(struct arena *arena, struct wide a, struct wide b) {
    return negated_if(arena, divide(arena, a, b).quotient,
                      wide_is_negative(a) != wide_is_negative(b));
}

struct wide wide_remainder(struct arena *arena, struct wide a, struct wide b) {
    return negated_if(arena, divide(arena, a, b).remainder, wide_is_negative(a));
}

/* A bit of the result is set where both have it if `both`, and where just one has it if `one`. */
static struct wide combine(struct arena *arena, struct wide a, struct wide b, bool both, bool one) {
    size_t count = MAX(a.count, b.count);
    uint32_t *limbs = new_limbs(arena, count);
    for (size_t i = 0; i < count; i++)
        limbs[i] =
            (both ? limb_at(a, i) & limb_at(b, i) : 0) | (one ? limb_at(a, i) ^ limb_at(b, i) : 0);
    return trimmed(limbs, count);
}

struct wide wide_and(struct arena *arena, struct wide a, struct wide b) {
    return combine(arena, a, b, true, false);
}

struct wide wide_or(struct arena *arena, struct wide a, struct wide b) {
    return combine(arena, a, b, true, true);
}

struct wide wide_xor(struct arena *arena, struct wide a, struct wide b) {
    return combine(arena, a, b, false, true);
}

struct wide wide_not(struct arena *arena, struct wide a) {
    static const uint32_t all_ones = UINT32_MAX;
    return wide_xor(arena, a, (struct wide){&all_ones, 1});
}

struct wide wide_shift_left(struct arena *arena, struct wide a, size_t bits) {
    size_t skipped = bits / LIMB_BITS;
    uint32_t *limbs = new_limbs(arena, skipped + a.count + 1);
    uint64_t carry = 0;
    for (size_t i = 0; i <= a.count; i++, carry >>= LIMB_BITS) {
        carry |= (uint64_t)limb_at(a, i) << bits % LIMB_BITS;
        limbs[skipped + i] = (uint32_t)carry;
    }
    return trimmed(limbs, skipped + a.count + 1);
}

struct wide wide_shift_right(struct arena *arena, struct wide a, size_t bits) {
    size_t skipped = MIN(bits / LIMB_BITS, a.count);
    size_t count = a.count - skipped + 1;
    uint32_t *limbs = new_limbs(arena, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t pair = limb_at(a, skipped + i) | (uint64_t)limb_at(a, skipped + i + 1)
                                                      << LIMB_BITS;
        limbs[i] = (uint32_t)(pair >> bits % LIMB_BITS);
    }
    return trimmed(limbs, count);
}
