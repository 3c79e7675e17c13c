/* Every operation is done exactly, and its result is then cut to the width of its operands. Each
 * function that gives a number returns false if that has no value. */
#include "llgrep/match/inst/condition.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/width.h"

enum {
    /* The time of a product or a quotient grows with the product of its operands' lengths. */
    MOST_FACTOR_BITS = 1 << 16
};

struct number {
    struct wide value; /* With a width, this is its value as a signed number. */
    size_t width;      /* A literal, a count and a constant of unknown width have 0. */
};

struct evaluator {
    const struct binding *bindings;
    struct body *body;
    struct arena *arena;
};

static bool evaluate(const struct evaluator *evaluator, const struct condition *node,
                     struct number *result);

static struct number at_width(struct arena *arena, struct wide value, size_t width) {
    return (struct number){width > 0 ? wide_signed(arena, value, width) : value, width};
}

static bool give_count(const struct evaluator *evaluator, size_t count, struct number *result) {
    *result = (struct number){.value = wide_of_size(evaluator->arena, count)};
    return true;
}

static bool is_zero(struct number number) {
    return number.value.count == 0;
}

/* Whether a number without a width can be written in `width` bits, signed or unsigned. */
static bool fits(struct wide value, size_t width) {
    return wide_bit_length(value) + wide_is_negative(value) <= width;
}

/* Reads a number as unsigned. A negative one without a width takes that of the `other` operand. */
static bool as_unsigned(struct arena *arena, struct number number, size_t other,
                        struct wide *value) {
    size_t width = number.width > 0 ? number.width : other;
    *value = number.value;
    if (!wide_is_negative(number.value))
        return true;
    if (!fits(number.value, width))
        return false;
    *value = wide_unsigned(arena, number.value, width);
    return true;
}

static bool value_of_variable(const struct evaluator *evaluator, size_t variable,
                              struct number *result) {
    struct binding binding = evaluator->bindings[variable];
    struct scalar scalar;
    struct wide value;
    if (!scalar_of(binding.type, binding.value, &scalar) ||
        !scalar_as_wide(&scalar, evaluator->arena, &value))
        return false;
    *result = at_width(evaluator->arena, value,
                       value_width(evaluator->body, binding.type, binding.value));
    return true;
}

static bool measure_variable(const struct evaluator *evaluator, const struct condition *node,
                             struct number *result) {
    struct binding binding = evaluator->bindings[node->variable];
    if (node->kind == CONDITION_USES)
        return lexemes_count(binding.value) == 1 && binding.value.first->sigil == '%' &&
               give_count(evaluator, body_uses_of(evaluator->body, binding.value.first), result);
    size_t width = value_width(evaluator->body, binding.type, binding.value);
    return width > 0 && give_count(evaluator, width, result);
}

static bool count_bits(const struct evaluator *evaluator, enum condition_kind kind,
                       struct number number, struct number *result) {
    struct wide bits;
    if (kind == CONDITION_CTTZ && !is_zero(number))
        return give_count(evaluator, wide_trailing_zeros(number.value), result);
    if (!as_unsigned(evaluator->arena, number, 0, &bits))
        return false;
    if (kind == CONDITION_POW2 || kind == CONDITION_CTPOP)
        return give_count(
            evaluator, kind == CONDITION_POW2 ? wide_count_ones(bits) == 1 : wide_count_ones(bits),
            result);
    return number.width > 0 && give_count(evaluator, number.width - wide_bit_length(bits), result);
}

static bool apply_unary(const struct evaluator *evaluator, enum condition_kind kind,
                        struct number operand, struct number *result) {
    struct arena *arena = evaluator->arena;
    if (kind == CONDITION_NOT)
        return give_count(evaluator, is_zero(operand), result);
    if (kind != CONDITION_NEGATE && kind != CONDITION_COMPLEMENT)
        return count_bits(evaluator, kind, operand, result);
    *result =
        at_width(arena, (kind == CONDITION_NEGATE ? wide_negate : wide_not)(arena, operand.value),
                 operand.width);
    return true;
}

/* Numbers are equal if they are so as signed or as unsigned numbers. So `i8 255` is both -1 and
 * 255, as it is for a literal in a pattern. */
static bool are_equal(struct arena *arena, struct number a, struct number b) {
    struct wide x;
    struct wide y;
    return wide_compare(a.value, b.value) == 0 ||
           (as_unsigned(arena, a, 0, &x) && as_unsigned(arena, b, 0, &y) &&
            wide_compare(x, y) == 0);
}

static bool compare(const struct evaluator *evaluator, const struct condition *node,
                    struct number a, struct number b, struct number *result) {
    if (node->kind == CONDITION_EQUAL || node->kind == CONDITION_UNEQUAL)
        return give_count(evaluator,
                          are_equal(evaluator->arena, a, b) == (node->kind == CONDITION_EQUAL),
                          result);
    struct wide x = a.value;
    struct wide y = b.value;
    if (node->is_unsigned && !(as_unsigned(evaluator->arena, a, b.width, &x) &&
                               as_unsigned(evaluator->arena, b, a.width, &y)))
        return false;
    int order = wide_compare(x, y);
    bool holds = order == 0 ? node->kind == CONDITION_AT_MOST || node->kind == CONDITION_AT_LEAST
                            : (order < 0) ==
                                  (node->kind == CONDITION_LESS || node->kind == CONDITION_AT_MOST);
    return give_count(evaluator, holds, result);
}

/* The result has the width of the number that is shifted, or else that of the count. */
static bool shift(struct arena *arena, const struct condition *node, struct number a,
                  struct number b, struct number *result) {
    size_t width = a.width > 0 ? a.width : b.width;
    struct wide value = a.value;
    struct wide count;
    if (!as_unsigned(arena, b, 0, &count) ||
        (node->is_unsigned && !as_unsigned(arena, a, width, &value)))
        return false;
    size_t bits = wide_at_most(count, SIZE_MAX);
    if (node->kind == CONDITION_SHIFT_RIGHT)
        value = wide_shift_right(arena, value, bits);
    else if (width > 0 || (bits <= MOST_WIDTH && wide_bit_length(value) <= MOST_WIDTH))
        value = wide_shift_left(arena, value, width > 0 ? MIN(bits, width) : bits);
    else
        return false;
    *result = at_width(arena, value, width);
    return true;
}

static bool calculate(struct arena *arena, const struct condition *node, struct number a,
                      struct number b, struct number *result) {
    static struct wide (*const operations[])(struct arena *, struct wide, struct wide) = {
        [CONDITION_BIT_OR] = wide_or,         [CONDITION_BIT_XOR] = wide_xor,
        [CONDITION_BIT_AND] = wide_and,       [CONDITION_ADD] = wide_add,
        [CONDITION_SUBTRACT] = wide_subtract, [CONDITION_MULTIPLY] = wide_multiply,
        [CONDITION_DIVIDE] = wide_divide,     [CONDITION_REMAINDER] = wide_remainder,
    };
    struct wide x = a.value;
    struct wide y = b.value;
    if (node->is_unsigned &&
        !(as_unsigned(arena, a, b.width, &x) && as_unsigned(arena, b, a.width, &y)))
        return false;
    bool divides = node->kind == CONDITION_DIVIDE || node->kind == CONDITION_REMAINDER;
    bool is_too_long = MIN(wide_bit_length(x), wide_bit_length(y)) > MOST_FACTOR_BITS;
    if (divides ? is_zero(b) || is_too_long : node->kind == CONDITION_MULTIPLY && is_too_long)
        return false;
    *result = at_width(arena, operations[node->kind](arena, x, y), MAX(a.width, b.width));
    return true;
}

/* `==` and `!=` also tell apart what is no integer, as in `%a != %b` and in `C == 0` for a
 * floating-point number. This says whether the node is such, and if so gives its result. */
static bool compare_other_values(const struct evaluator *evaluator, const struct condition *node,
                                 struct number *result) {
    bool is_reversed = node->left->kind != CONDITION_VARIABLE;
    const struct condition *variable = is_reversed ? node->right : node->left;
    const struct condition *other = is_reversed ? node->left : node->right;
    if ((node->kind != CONDITION_EQUAL && node->kind != CONDITION_UNEQUAL) ||
        variable->kind != CONDITION_VARIABLE || other->kind > CONDITION_VARIABLE)
        return false;
    struct binding a = evaluator->bindings[variable->variable];
    struct binding b = other->kind == CONDITION_VARIABLE ? evaluator->bindings[other->variable] : a;
    if (lexemes_count(a.value) == 0 || lexemes_count(b.value) == 0)
        return false;
    struct scalar x;
    struct scalar y;
    bool is_same;
    if (!scalar_of(a.type, a.value, &x) || !scalar_of(b.type, b.value, &y))
        is_same = other->kind == CONDITION_VARIABLE && lexemes_equal(a.value, b.value) &&
                  body_same_value(evaluator->body, a.value.first, b.value.first);
    else
        is_same = other->kind == CONDITION_VARIABLE ? scalars_equal(&x, &y)
                                                    : scalar_matches(other->text, &x);
    return give_count(evaluator, is_same == (node->kind == CONDITION_EQUAL), result);
}

static bool evaluate_binary(const struct evaluator *evaluator, const struct condition *node,
                            struct number *result) {
    struct number a;
    struct number b;
    if (!evaluate(evaluator, node->left, &a))
        return compare_other_values(evaluator, node, result);
    bool is_logical = node->kind == CONDITION_OR || node->kind == CONDITION_AND;
    if (is_logical && is_zero(a) == (node->kind == CONDITION_AND))
        return give_count(evaluator, !is_zero(a), result);
    if (!evaluate(evaluator, node->right, &b))
        return compare_other_values(evaluator, node, result);
    if (is_logical)
        return give_count(evaluator, !is_zero(b), result);
    if (node->kind <= CONDITION_AT_LEAST)
        return compare(evaluator, node, a, b, result);
    if (node->kind <= CONDITION_SHIFT_RIGHT)
        return shift(evaluator->arena, node, a, b, result);
    return calculate(evaluator->arena, node, a, b, result);
}

static bool evaluate(const struct evaluator *evaluator, const struct condition *node,
                     struct number *result) {
    if (node->right)
        return evaluate_binary(evaluator, node, result);
    if (node->left)
        return evaluate(evaluator, node->left, result) &&
               apply_unary(evaluator, node->kind, *result, result);
    if (node->kind == CONDITION_VARIABLE)
        return value_of_variable(evaluator, node->variable, result);
    *result = (struct number){.value = node->value};
    return node->kind == CONDITION_LITERAL || measure_variable(evaluator, node, result);
}

bool condition_holds(const struct condition *condition, const struct binding *bindings,
                     struct body *body) {
    struct arena arena = {0};
    struct number result;
    bool holds = evaluate(&(struct evaluator){bindings, body, &arena}, condition, &result) &&
                 !is_zero(result);
    arena_free(&arena);
    return holds;
}
