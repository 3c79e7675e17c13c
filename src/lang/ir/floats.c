#include "llgrep/lang/ir/floats.h"

#include "llgrep/lang/ir/types.h"

#include <math.h>
#include <stdint.h>

/* How a type lays out its bits. The sign is at the top, and the exponent follows it. */
struct format {
    const char *type, *mlir_type;
    char letter; /* It follows `0x` in the literals of LLVM 22 and earlier. */
    unsigned width, exponent_bits, fraction_bits;
};

enum {
    DOUBLE,
    FLOAT,
    HALF,
    BFLOAT,
    X86_FP80,
    FP128,
    PPC_FP128, /* This is the sum of two doubles, with the larger one in the low half. */
};

static const struct format formats[] = {
    [DOUBLE] = {"double", "f64", '\0', 64, 11, 52},
    [FLOAT] = {"float", "f32", '\0', 32, 8, 23},
    [HALF] = {"half", "f16", 'H', 16, 5, 10},
    [BFLOAT] = {"bfloat", "bf16", 'R', 16, 8, 7},
    [X86_FP80] = {"x86_fp80", "f80", 'K', 80, 15, 63},
    [FP128] = {"fp128", "f128", 'L', 128, 15, 112},
    [PPC_FP128] = {"ppc_fp128", "!llvm.ppc_fp128", 'M', 128, 11, 52},
};

/* A number in some format. */
struct bits {
    const struct format *format;
    uint64_t high, low;
};

static const struct format *format_of(struct lexemes type, const struct format *otherwise) {
    struct str word = type_word(type);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(word, formats[i].type) || str_is(word, formats[i].mlir_type))
            return &formats[i];
    return otherwise;
}

bool is_float_type(struct lexemes type) {
    return format_of(type, NULL) != NULL;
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

static uint64_t read_hex(struct str digits) {
    uint64_t value = 0;
    for (size_t i = 0; i < digits.len; i++)
        value = value << 4 | char_hex_value(digits.ptr[i]);
    return value;
}

/* Reads up to 32 digits as one number. */
static bool read_digits(struct str digits, struct bits *bits) {
    size_t split = digits.len - MIN(digits.len, 16);
    bits->high = read_hex(str_upto(digits, split));
    bits->low = read_hex(str_from(digits, split));
    return str_all(digits, CHAR_HEX) && split <= 16;
}

/* Reads what follows `f0x`. If the number of digits does not suit the type, it decides the
 * format. */
static bool read_exact_bits(struct str digits, struct bits *bits) {
    for (size_t i = 0; i < COUNT_OF(formats) && bits->format->width != 4 * digits.len; i++)
        bits->format = &formats[i];
    return bits->format->width == 4 * digits.len && read_digits(digits, bits);
}

/* Reads what follows `0x` in the older spelling. That writes a `float` as a `double`, and puts the
 * low half of 128 bits first. Missing digits are filled in as LLVM's lexer does it. */
static bool read_lettered_bits(struct str digits, struct bits *bits) {
    bits->format = &formats[DOUBLE];
    for (size_t i = HALF; i < COUNT_OF(formats); i++)
        if (str_peek(digits, 0) == formats[i].letter)
            bits->format = &formats[i];
    digits = str_from(digits, bits->format->letter ? 1 : 0);
    bool low_is_first = bits->format->width == 128;
    size_t split = bits->format->width == 80 ? MIN(digits.len, 4) : 0;
    if (low_is_first && digits.len >= 16)
        split = 16;
    uint64_t first = read_hex(str_upto(digits, split));
    uint64_t second = read_hex(str_from(digits, split));
    bits->high = low_is_first ? second : first;
    bits->low = low_is_first ? first : second;
    return str_all(digits, CHAR_HEX) && digits.len - split <= 16;
}

static void set_bit(struct bits *bits, unsigned index) {
    *(index < 64 ? &bits->low : &bits->high) |= (uint64_t)1 << index % 64;
}

/* special = ( "+" | "-" ) ( "inf" | "qnan" | ( "nan" | "snan" ) "(0x" payload ")" ) */
static bool read_special(struct str text, struct bits *bits) {
    bool is_negative = text.ptr[0] == '-';
    text = str_from(text, 1);
    bool is_quiet = str_is(text, "qnan") || str_starts(text, "nan");
    bool has_payload =
        (str_take(&text, "nan(0x") || str_take(&text, "snan(0x")) && str_drop(&text, ")");
    if (has_payload ? !read_digits(text, bits) : !str_is_among(text, "inf qnan"))
        return false;
    const struct format *format = bits->format;
    unsigned sign = (format == &formats[PPC_FP128] ? 64 : format->width) - 1;
    for (unsigned i = format->fraction_bits - is_quiet; i < sign + is_negative; i++)
        set_bit(bits, i);
    return true;
}

/* Reads a decimal, or a hexadecimal as C writes it. */
static bool read_as_c_does(struct str text, struct bits *bits) {
    char copy[128];
    if (text.len >= sizeof copy || char_is(text.ptr[0], CHAR_LETTER))
        return false;
    memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    char *end;
    *bits = (struct bits){&formats[DOUBLE], .low = bits_of_double(strtod(copy, &end))};
    return *end == '\0';
}

static bool read_bits(struct str text, struct lexemes type, struct bits *bits) {
    const struct format *format = format_of(type, &formats[DOUBLE]);
    *bits = (struct bits){.format = format};
    if (char_in(text.ptr[0], "+-") && char_is(str_peek(text, 1), CHAR_LETTER))
        return read_special(text, bits);
    if (str_take(&text, "f0x"))
        return read_exact_bits(text, bits);
    /* MLIR writes the bits of the type itself. */
    if (!str_has_char(text, '.') && str_take(&text, "0x"))
        return str_is(type_word(type), format->mlir_type) ? read_digits(text, bits)
                                                          : read_lettered_bits(text, bits);
    return read_as_c_does(text, bits);
}

/* Makes a double from its parts. `head` has the sign and the exponent, and `fraction` is aligned at
 * the top of its 64 bits. Returns false if no double has that value. */
static bool assemble(uint64_t head, unsigned exponent_bits, uint64_t fraction, double *value) {
    uint64_t sign = head >> exponent_bits << 63;
    uint64_t all_ones = ((uint64_t)1 << exponent_bits) - 1;
    uint64_t exponent = head & all_ones;
    if (fraction << 52 != 0)
        return false;
    if (exponent == all_ones) {
        *value = double_of_bits(sign | (uint64_t)0x7ff << 52 | fraction >> 12);
        return true;
    }
    double significand = (exponent ? 1 : 0) + ldexp((double)(fraction >> 12), -52);
    double magnitude = ldexp(significand, (int)MAX(exponent, 1) - (int)(all_ones / 2));
    *value = double_of_bits(sign | bits_of_double(magnitude));
    return !isinf(magnitude) && (magnitude != 0 || significand == 0);
}

/* Returns false if no double has that value. */
static bool double_of(const struct bits *bits, double *value) {
    const struct format *format = bits->format;
    uint64_t high = bits->high;
    uint64_t low = bits->low;
    switch (format - formats) {
    case X86_FP80: /* Its leading bit is written, and must suit the exponent. */
        return low >> 63 == ((high & 0x7fff) != 0) && assemble(high, 15, low << 1, value);
    case FP128:
        return low << 16 == 0 && assemble(high >> 48, 15, high << 16 | low >> 48, value);
    case DOUBLE:
    case PPC_FP128:
        *value = double_of_bits(low);
        return high == 0;
    default:
        assert(format->width <= 32 && format->fraction_bits > 0);
        return low >> format->width == 0 &&
               assemble(low >> format->fraction_bits, format->exponent_bits,
                        low << (64 - format->fraction_bits), value);
    }
}

/* Rounds to the nearest value of `format`, with ties to even, and returns that as the bits of a
 * double. A value that is too small for the format stays as it is, and so equals nothing of that
 * type. */
static uint64_t round_to(const struct format *format, double value) {
    uint64_t bits = bits_of_double(value);
    if (format->width >= 64 || !isfinite(value))
        return bits;
    /* Below its least normal exponent, a format has fewer significant bits. */
    int least_exponent = 2 - (1 << (format->exponent_bits - 1));
    int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    unsigned dropped = 52 - format->fraction_bits + (unsigned)MAX(least_exponent - exponent, 0);
    if (dropped > 53)
        return bits;
    uint64_t unit = (uint64_t)1 << MIN(dropped, 52);
    if (dropped == 53) /* More than half of the least value rounds up to it. */
        return bits % unit == 0 ? bits : bits - bits % unit + unit;
    /* If the whole fraction is dropped, the last bit that is kept is the implied 1. */
    bool is_odd = dropped == 52 || (bits & unit) != 0;
    return (bits + unit / 2 - (is_odd ? 0 : 1)) & ~(unit - 1);
}

bool floats_equal(struct str a, struct lexemes a_type, struct str b, struct lexemes b_type) {
    const struct format *a_format = format_of(a_type, &formats[DOUBLE]);
    const struct format *b_format = format_of(b_type, &formats[DOUBLE]);
    struct bits x;
    struct bits y;
    if (!read_bits(a, a_type, &x) || !read_bits(b, b_type, &y))
        return str_equal_caseless(a, b);
    double x_value;
    double y_value;
    if (double_of(&x, &x_value) && double_of(&y, &y_value))
        return round_to(a_format, x_value) == round_to(b_format, y_value);
    return x.format == y.format && x.high == y.high && x.low == y.low;
}
