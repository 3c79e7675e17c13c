#include "llgrep/lang/ir/constants.h"

#include "llgrep/lang/ir/types.h"

#include <math.h>
#include <stdint.h>

enum {
    MOST_LIMBS = 64,      /* of 32 bits; longer literals are compared as text */
    UNWRITTEN_WIDTH = 64, /* of MIR's immediates, and of the indexes of `extractvalue` */
    DOUBLE_PRECISION = 53,
};

/* Two's complement, wide enough for the literal and its sign. */
struct integer {
    uint32_t limbs[MOST_LIMBS];
    size_t count;
};

static bool is_float_literal(struct str text) {
    return str_starts(text, "0x") || str_has_char(text, '.');
}

static bool is_literal(const struct lexeme *lexeme) {
    struct str text = lexeme->text;
    if (lexeme->kind != TOKEN_WORD)
        return false;
    if (!str_take(&text, "-") && !str_take(&text, "u") && !str_take(&text, "s") &&
        lexeme_is_among(lexeme, "true false"))
        return true;
    return char_is(str_peek(text, 0), CHAR_DIGIT);
}

static bool is_float_type(struct lexemes type) {
    return lexemes_count(type) == 1 &&
           lexeme_is_among(type.first, "float double half bfloat x86_fp80 fp128 ppc_fp128");
}

static void negate(struct integer *integer) {
    uint64_t carry = 1;
    for (size_t i = 0; i < integer->count; i++) {
        carry += (uint32_t)~integer->limbs[i];
        integer->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static bool read_integer(struct str text, struct integer *integer) {
    if (str_is(text, "true") || str_is(text, "false"))
        text = str_of(text.ptr[0] == 't' ? "1" : "0");
    bool negative = str_take(&text, "-");
    bool hex = str_take(&text, "u0x") || str_take(&text, "s0x");
    integer->count = text.len / 8 + 2;
    if (integer->count > MOST_LIMBS || !str_all(text, hex ? CHAR_HEX : CHAR_DIGIT))
        return false;
    memset(integer->limbs, 0, integer->count * sizeof *integer->limbs);
    for (size_t digit = 0; digit < text.len; digit++) {
        uint64_t carry = char_hex_value(text.ptr[digit]);
        for (size_t i = 0; i < integer->count; i++) {
            carry += (uint64_t)integer->limbs[i] * (hex ? 16 : 10);
            integer->limbs[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    if (negative)
        negate(integer);
    return true;
}

/* Past its limbs, an integer goes on with its sign. */
static bool bit_at(const struct integer *integer, size_t index) {
    index = MIN(index, integer->count * 32 - 1);
    return integer->limbs[index / 32] >> (index % 32) & 1;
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
    /* Past the limbs of both, bits change only at the two widths. */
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
    size_t width = type_integer_width(scalar->type);
    return width ? width : UNWRITTEN_WIDTH;
}

static uint64_t read_hex(struct str digits) {
    uint64_t value = 0;
    for (size_t i = 0; i < digits.len; i++)
        value = value << 4 | char_hex_value(digits.ptr[i]);
    return value;
}

static double double_of_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A number of IEEE 754's form, from its sign and exponent and its fraction, which is aligned at the
 * top of 64 bits. Returns false if no double has that value. */
static bool assemble(uint64_t head, unsigned exponent_bits, uint64_t fraction, double *value) {
    uint64_t sign = head >> exponent_bits << 63;
    uint64_t all_ones = ((uint64_t)1 << exponent_bits) - 1;
    uint64_t exponent = head & all_ones;
    if (fraction << (DOUBLE_PRECISION - 1) != 0)
        return false;
    if (exponent == all_ones) {
        *value = double_of_bits(sign | (uint64_t)0x7ff << 52 | fraction >> 12);
        return true;
    }
    double significand = (exponent ? 1 : 0) + ldexp((double)(fraction >> 12), -52);
    double size = ldexp(significand, (int)MAX(exponent, 1) - (int)(all_ones / 2));
    *value = double_of_bits(sign | bits_of_double(size));
    return !isinf(size) && (size != 0 || significand == 0);
}

/* A float that is written as its bits. */
struct float_bits {
    char kind;              /* LLVM's letter for its type; NUL for float and double */
    uint64_t first, second; /* the two groups of digits; the short kinds have only the second */
};

/* Either group may have too few digits, and is then filled as LLVM's lexer does. */
static bool read_float_bits(struct str text, struct float_bits *bits) {
    if (!str_take(&text, "0x"))
        return false;
    char kind = (char)(char_in(str_peek(text, 0), "HRKLM") ? text.ptr[0] : '\0');
    struct str digits = str_from(text, kind ? 1 : 0);
    size_t split = kind == 'K' ? MIN(digits.len, 4) : 0;
    if (char_in(kind, "LM") && digits.len >= 16)
        split = 16;
    if (!str_all(digits, CHAR_HEX) || digits.len - split > 16)
        return false;
    *bits = (struct float_bits){kind, read_hex(str_upto(digits, split)),
                                read_hex(str_from(digits, split))};
    return true;
}

/* Returns false if no double has that value. */
static bool double_of(const struct float_bits *bits, double *value) {
    uint64_t first = bits->first;
    uint64_t second = bits->second;
    unsigned fraction_bits = bits->kind == 'H' ? 10 : 7;
    switch (bits->kind) {
    case 'H':
    case 'R':
        return second <= UINT16_MAX && assemble(second >> fraction_bits, 15 - fraction_bits,
                                                second << (64 - fraction_bits), value);
    case 'K': /* its leading bit is written, and must suit the exponent */
        return second >> 63 == ((first & 0x7fff) != 0) && assemble(first, 15, second << 1, value);
    case 'L': /* its low half comes first */
        return first << 16 == 0 && assemble(second >> 48, 15, second << 16 | first >> 48, value);
    case 'M': /* the sum of two doubles */
        *value = double_of_bits(first);
        return second == 0;
    default:
        *value = double_of_bits(second);
        return true;
    }
}

static bool read_float(struct str text, double *value) {
    struct float_bits bits;
    if (str_starts(text, "0x"))
        return read_float_bits(text, &bits) && double_of(&bits, value);
    char copy[128];
    if (text.len >= sizeof copy || char_is(text.ptr[0], CHAR_LETTER))
        return false;
    memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    char *end;
    *value = strtod(copy, &end);
    return *end == '\0';
}

/* The nearest value that has no more significant bits than `type`, with ties to even. */
static double round_to(struct lexemes type, double value) {
    unsigned precision = DOUBLE_PRECISION;
    if (lexemes_are(type, "float"))
        precision = 24;
    else if (lexemes_are(type, "half"))
        precision = 11;
    else if (lexemes_are(type, "bfloat"))
        precision = 8;
    if (precision == DOUBLE_PRECISION || !isfinite(value))
        return value;
    uint64_t unit = (uint64_t)1 << (DOUBLE_PRECISION - precision);
    uint64_t bits = bits_of_double(value);
    bits += unit / 2 - (bits & unit ? 0 : 1);
    return double_of_bits(bits & ~(unit - 1));
}

/* By bits, so that -0.0 is not 0.0, and a NaN is itself. */
static bool same_float(struct str a, struct str b, struct lexemes type) {
    double a_value;
    double b_value;
    if (read_float(a, &a_value) && read_float(b, &b_value))
        return bits_of_double(round_to(type, a_value)) == bits_of_double(round_to(type, b_value));
    struct float_bits x;
    struct float_bits y;
    if (read_float_bits(a, &x) && read_float_bits(b, &y))
        return x.kind == y.kind && x.first == y.first && x.second == y.second;
    return str_equal_caseless(a, b);
}

static bool is_float(const struct scalar *scalar) {
    return is_float_type(scalar->type) || is_float_literal(scalar->text);
}

bool scalar_matches(struct str wanted, const struct scalar *actual) {
    if (is_float(actual))
        return same_float(wanted, actual->text, actual->type);
    size_t width = width_of(actual);
    if (is_float_literal(wanted) || (str_is_among(wanted, "true false") && width != 1))
        return false;
    struct integer a;
    struct integer b;
    if (!read_integer(wanted, &a) || !read_integer(actual->text, &b))
        return str_equal(wanted, actual->text);
    return fits(&a, width) && same_integer(&a, width, &b, width, true);
}

bool scalars_equal(const struct scalar *a, const struct scalar *b) {
    if (is_float(a) || is_float(b))
        return is_float(a) && is_float(b) && same_float(a->text, b->text, (struct lexemes){0});
    struct integer x;
    struct integer y;
    if (!read_integer(a->text, &x) || !read_integer(b->text, &y))
        return str_equal(a->text, b->text);
    return same_integer(&x, width_of(a), &y, width_of(b), true) ||
           same_integer(&x, width_of(a), &y, width_of(b), false);
}

bool scalar_as_signed(const struct scalar *scalar, long long *value) {
    size_t width = type_integer_width(scalar->type);
    struct integer integer;
    if (width < 2 || width > 64 || !read_integer(scalar->text, &integer))
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i++)
        bits |= (uint64_t)extended_bit(&integer, width, true, i) << i;
    *value = (long long)bits;
    return true;
}

struct lexemes element_value(struct lexemes element, struct lexemes *type) {
    size_t len = type_length(element);
    *type = lexemes_take(&element, len < lexemes_count(element) ? len : 0);
    return element;
}

static bool scalar_of_literal(struct lexemes type, struct lexemes value, struct scalar *scalar) {
    lexemes_skip(&value, '+');
    if (lexemes_count(value) != 1)
        return false;
    *scalar = (struct scalar){value.first->text, type};
    if (!lexeme_is(value.first, "zeroinitializer"))
        return is_literal(value.first);
    scalar->text = str_of("0");
    return type_integer_width(type) > 0 || is_float_type(type);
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
    if (count <= 2)
        return scalar_of_literal(type_element(type), value, scalar);
    if (first->punctuation == '<')
        return scalar_of_vector(lexemes_inside(value), scalar);
    if (lexeme_is(first, "splat"))
        return scalar_of_element(lexemes_inside(lexemes_from(value, 1)), scalar);
    return scalar_of_shuffle(value, scalar);
}
