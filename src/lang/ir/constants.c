#include "llgrep/lang/ir/constants.h"

#include "llgrep/lang/ir/floats.h"
#include "llgrep/lang/ir/types.h"

#include <stdint.h>

enum {
    MOST_LIMBS = 64,      /* A limb has 32 bits. Longer literals are compared as text. */
    UNWRITTEN_WIDTH = 64, /* MIR's immediates and the indexes of `extractvalue` have this. */
};

struct spelling {
    struct str digits;
    unsigned base;
    bool is_negative, is_signed_hex;
};

/* An integer in two's complement, with room for the literal and its sign. Unlike a `struct wide` it
 * needs no arena, which matters because a pattern's literal is compared with every operand. */
struct integer {
    uint32_t limbs[MOST_LIMBS];
    size_t count;
};

/* Whether the text can only be a floating-point number, such as `1.0`, `f0x3C00`, `0xH3C00` or
 * `-inf`. A plain `0xff` is not, because a pattern may write an integer so. */
static bool is_float_literal(struct str text) {
    if (str_has_char(text, '.') || str_starts(text, "f0x"))
        return true;
    if (str_take(&text, "0x"))
        return !str_all(text, CHAR_HEX);
    return char_in(text.ptr[0], "+-") && char_is(str_peek(text, 1), CHAR_LETTER);
}

size_t number_length(struct lexemes run) {
    size_t plus = lexemes_skip(&run, '+') ? 1 : 0;
    const struct lexeme *word = lexemes_peek(run, 0);
    struct str text = word->text;
    if (word->kind != TOKEN_WORD)
        return 0;
    bool has_sign = str_take(&text, "-") || plus > 0;
    if (char_is(str_peek(text, 0), CHAR_DIGIT) ||
        (char_in(str_peek(text, 0), "usf") && str_starts(str_from(text, 1), "0x")))
        return plus + 1;
    if (!has_sign || !str_is_among(text, "inf qnan nan snan"))
        return 0;
    return plus + 1 +
           (str_is_among(text, "nan snan") ? lexemes_group_length(lexemes_from(run, 1)) : 0);
}

static void negate(struct integer *integer) {
    uint64_t carry = 1;
    for (size_t i = 0; i < integer->count; i++) {
        carry += (uint32_t)~integer->limbs[i];
        integer->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* Past its limbs, an integer goes on with its sign. */
static bool bit_at(const struct integer *integer, size_t index) {
    index = MIN(index, integer->count * 32 - 1);
    return integer->limbs[index / 32] >> (index % 32) & 1;
}

/* LLVM takes the highest bit that is set for the sign, so `s0x01` is -1. */
static void extend_highest_bit(struct integer *integer) {
    size_t len = integer->count * 32;
    while (len > 0 && !bit_at(integer, len - 1))
        len--;
    for (size_t i = len; len > 0 && i < integer->count * 32; i++)
        integer->limbs[i / 32] |= (uint32_t)1 << (i % 32);
}

/* integer = "true" | "false" | [ "-" ] ( digits | [ "s" | "u" ] "0x" hex-digits ) */
static bool read_spelling(struct str text, struct spelling *spelling) {
    if (str_is(text, "true") || str_is(text, "false"))
        text = str_of(text.ptr[0] == 't' ? "1" : "0");
    spelling->is_negative = str_take(&text, "-");
    spelling->is_signed_hex = str_take(&text, "s0x");
    bool is_hex = spelling->is_signed_hex || str_take(&text, "u0x") || str_take(&text, "0x");
    spelling->base = is_hex ? 16 : 10;
    spelling->digits = text;
    return str_all(text, is_hex ? CHAR_HEX : CHAR_DIGIT);
}

static bool read_integer(struct str text, struct integer *integer) {
    struct spelling spelling;
    if (!read_spelling(text, &spelling))
        return false;
    text = spelling.digits;
    integer->count = text.len / 8 + 2;
    if (integer->count > MOST_LIMBS)
        return false;
    memset(integer->limbs, 0, integer->count * sizeof *integer->limbs);
    for (size_t digit = 0; digit < text.len; digit++) {
        uint64_t carry = char_hex_value(text.ptr[digit]);
        for (size_t i = 0; i < integer->count; i++) {
            carry += (uint64_t)integer->limbs[i] * spelling.base;
            integer->limbs[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    if (spelling.is_signed_hex)
        extend_highest_bit(integer);
    if (spelling.is_negative)
        negate(integer);
    return true;
}

/* Whether it can be written in `width` bits, signed or unsigned. */
static bool fits(const struct integer *integer, size_t width) {
    bool negative = bit_at(integer, SIZE_MAX);
    for (size_t i = negative ? width - 1 : width; i < integer->count * 32; i++)
        if (bit_at(integer, i) != negative)
            return false;
    return true;
}

/* The bit at `index` of the integer, cut to `width` bits and then extended again. */
static bool extended_bit(const struct integer *integer, size_t width, bool is_signed,
                         size_t index) {
    return (index < width || is_signed) && bit_at(integer, MIN(index, width - 1));
}

static bool same_integer(const struct integer *a, size_t a_width, const struct integer *b,
                         size_t b_width, bool is_signed) {
    /* Past the limbs of both, they can differ only from the narrower width on. So two more bits are
     * tested: the one below that width, and the one at it. */
    size_t written = MAX(a->count, b->count) * 32;
    for (size_t i = 0; i < written + 2; i++) {
        size_t index = i < written ? i : MIN(a_width, b_width) + (i - written) - 1;
        if (extended_bit(a, a_width, is_signed, index) !=
            extended_bit(b, b_width, is_signed, index))
            return false;
    }
    return true;
}

static size_t width_of(const struct scalar *scalar) {
    size_t width = type_bit_width(scalar->type);
    return width ? width : UNWRITTEN_WIDTH;
}

static bool is_float(const struct scalar *scalar) {
    return is_float_type(scalar->type) || is_float_literal(scalar->text);
}

bool scalar_matches(struct str wanted, const struct scalar *actual) {
    if (is_float(actual))
        return floats_equal(wanted, actual->type, actual->text, actual->type);
    size_t width = width_of(actual);
    if (is_float_literal(wanted) ||
        ((str_is(wanted, "true") || str_is(wanted, "false")) && width != 1))
        return false;
    struct integer a;
    struct integer b;
    if (!read_integer(wanted, &a) || !read_integer(actual->text, &b))
        return str_equal(wanted, actual->text);
    return fits(&a, width) && same_integer(&a, width, &b, width, true);
}

bool scalars_equal(const struct scalar *a, const struct scalar *b) {
    if (is_float(a) || is_float(b))
        return is_float(a) && is_float(b) && floats_equal(a->text, a->type, b->text, b->type);
    struct integer x;
    struct integer y;
    if (!read_integer(a->text, &x) || !read_integer(b->text, &y))
        return str_equal(a->text, b->text);
    return same_integer(&x, width_of(a), &y, width_of(b), true) ||
           same_integer(&x, width_of(a), &y, width_of(b), false);
}

bool scalar_as_signed(const struct scalar *scalar, long long *value) {
    size_t width = type_bit_width(scalar->type);
    struct integer integer;
    if (width < 2 || width > 64 || !read_integer(scalar->text, &integer))
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i++)
        bits |= (uint64_t)extended_bit(&integer, width, true, i) << i;
    *value = (long long)bits;
    return true;
}

bool scalar_as_wide(const struct scalar *scalar, struct arena *arena, struct wide *value) {
    struct spelling spelling;
    if (is_float(scalar) || !read_spelling(scalar->text, &spelling))
        return false;
    *value = wide_of_digits(arena, spelling.digits, spelling.base);
    if (spelling.is_signed_hex)
        *value = wide_signed(arena, *value, MAX(wide_bit_length(*value), 1));
    if (spelling.is_negative)
        *value = wide_negate(arena, *value);
    return true;
}

struct lexemes element_value(struct lexemes element, struct lexemes *type) {
    size_t len = type_length(element);
    *type = lexemes_take(&element, len < lexemes_count(element) ? len : 0);
    return element;
}

static bool scalar_of_literal(struct lexemes type, struct lexemes value, struct scalar *scalar) {
    if (lexemes_are(value, "zeroinitializer")) {
        *scalar = (struct scalar){str_of("0"), type};
        return type_bit_width(type) > 0 || is_float_type(type);
    }
    size_t len =
        lexemes_are(value, "true") || lexemes_are(value, "false") ? 1 : number_length(value);
    if (len == 0 || len != lexemes_count(value))
        return false;
    /* A plus is dropped before a digit, but `+inf` needs it. */
    if (char_is(str_peek(lexemes_peek(value, 1)->text, 0), CHAR_DIGIT))
        lexemes_skip(&value, '+');
    *scalar = (struct scalar){lexemes_text(value), type};
    return true;
}

static bool scalar_of_element(struct lexemes element, struct scalar *scalar) {
    struct lexemes type;
    struct lexemes value = element_value(element, &type);
    return scalar_of_literal(type, value, scalar);
}

static bool scalar_of_vector(struct lexemes elements, struct scalar *scalar) {
    struct lexemes element;
    if (!lexemes_take_item(&elements, &element) || !scalar_of_element(element, scalar))
        return false;
    for (struct scalar other; lexemes_take_item(&elements, &element);)
        if (!scalar_of_element(element, &other) ||
            !(str_equal(scalar->text, other.text) || scalars_equal(scalar, &other)))
            return false;
    return true;
}

/* If `value` is `name (a, b, c)`, gives the three, each with its type. */
static bool take_three(struct lexemes value, const char *name, struct lexemes items[3]) {
    struct lexemes group = lexemes_from(value, 1);
    if (!lexeme_is(lexemes_peek(value, 0), name) || lexemes_count(group) < 2)
        return false;
    struct lexemes rest = lexemes_inside(group);
    for (size_t i = 0; i < 3; i++)
        if (!lexemes_take_item(&rest, &items[i]))
            return false;
    return true;
}

/* Before `splat`, a scalable vector was spelled
 * `shufflevector (insertelement (poison, X, 0), poison, zeroinitializer)`. */
static bool scalar_of_shuffle(struct lexemes value, struct scalar *scalar) {
    struct lexemes shuffle[3];
    struct lexemes insert[3];
    struct lexemes type;
    struct scalar index;
    return take_three(value, "shufflevector", shuffle) &&
           lexemes_are(element_value(shuffle[2], &type), "zeroinitializer") &&
           take_three(element_value(shuffle[0], &type), "insertelement", insert) &&
           scalar_of_element(insert[2], &index) && str_is(index.text, "0") &&
           scalar_of_element(insert[1], scalar);
}

bool scalar_of(struct lexemes type, struct lexemes value, struct scalar *scalar) {
    const struct lexeme *first = lexemes_peek(value, 0);
    size_t count = lexemes_count(value);
    if (count <= 2 || number_length(value) > 0)
        return scalar_of_literal(type_element(type), value, scalar);
    if (first->punctuation == '<')
        return scalar_of_vector(lexemes_inside(value), scalar);
    if (lexeme_is(first, "splat"))
        return scalar_of_element(lexemes_inside(lexemes_from(value, 1)), scalar);
    return scalar_of_shuffle(value, scalar);
}
