/* Holds conditions to a plain model, which computes in `unsigned __int128`. */
#include "unit.h"

#include "llgrep/match/inst/condition.h"

__extension__ typedef unsigned __int128 u128;
__extension__ typedef __int128 s128;

struct model {
    struct random random;
    unsigned width;
    u128 constants[2];
    struct buf text;
    bool divides_by_zero;
};

static u128 cut(const struct model *model, u128 value) {
    return model->width == 128 ? value : value & (((u128)1 << model->width) - 1);
}

static s128 as_signed(const struct model *model, u128 value) {
    return (s128)(value << (128 - model->width)) >> (128 - model->width);
}

static u128 random_number(struct model *model) {
    u128 bits = 0;
    for (size_t i = 0; i < 8; i++)
        bits = bits << 16 | random_below(&model->random, 1 << 16);
    u128 power = (u128)1 << random_below(&model->random, model->width);
    u128 bases[] = {0,
                    model->width,
                    power,
                    -power,
                    (u128)1 << (model->width - 1),
                    bits,
                    bits / power,
                    bits % model->width};
    return cut(model, RANDOM_ITEM(&model->random, bases) + random_below(&model->random, 3) - 1);
}

static void add_decimal(struct buf *out, u128 value) {
    if (value >= 10)
        add_decimal(out, value / 10);
    buf_add_char(out, (char)('0' + (int)(value % 10)));
}

static u128 divide(struct model *model, struct str infix, u128 a, u128 b) {
    bool is_quotient = str_ends(infix, "/");
    model->divides_by_zero |= b == 0;
    if (b == 0)
        return 0;
    if (str_starts(infix, "u"))
        return is_quotient ? a / b : a % b;
    s128 x = as_signed(model, a);
    s128 y = as_signed(model, b);
    if (y == -1) /* In C, this could overflow. */
        return is_quotient ? -a : 0;
    return (u128)(is_quotient ? x / y : x % y);
}

static u128 apply(struct model *model, const char *infix, u128 a, u128 b) {
    switch (infix[strlen(infix) - 1]) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '<':
        return b < model->width ? a << b : 0;
    case '>':
        if (infix[0] == 'u')
            return b < model->width ? a >> b : 0;
        return (u128)(as_signed(model, a) >> MIN(b, model->width - 1));
    default:
        return divide(model, str_of(infix), a, b);
    }
}

/* Writes an expression that has the model's width, and returns its value. */
static u128 add_expression(struct model *model, size_t depth) {
    static const char *const operators[] = {"+",  "-",   "*", "&", "|",  "^",  "<<",
                                            ">>", "u>>", "/", "%", "u/", "u%", "s/"};
    size_t choice = depth == 0 ? 0 : random_below(&model->random, 8);
    if (choice == 0) {
        size_t index = random_below(&model->random, 2);
        buf_printf(&model->text, "C%zu", index + 1);
        return model->constants[index];
    }
    if (choice <= 2) {
        buf_add_string(&model->text, choice == 1 ? "~" : "- ");
        return cut(model, ~add_expression(model, depth - 1) + (choice - 1));
    }
    const char *infix = RANDOM_ITEM(&model->random, operators);
    buf_add_char(&model->text, '(');
    u128 a = add_expression(model, depth - 1);
    buf_printf(&model->text, " %s ", infix);
    u128 b = add_expression(model, depth - 1);
    buf_add_char(&model->text, ')');
    return cut(model, apply(model, infix, a, b));
}

/* Decides `text` for the two operands of an instruction, which are C1 and C2. */
static bool decide(const char *text, const char *instruction) {
    struct arena arena = {0};
    struct buf pattern = {0};
    buf_printf(&pattern, "C1 C2 WHERE %s", text);
    struct str whole = buf_str(&pattern);
    struct lexeme names[] = {{.text = str_slice(whole, 0, 2)}, {.text = str_slice(whole, 3, 5)}};
    struct variable variables[] = {{.name = &names[0]}, {.name = &names[1]}};
    struct problem problem = {0};
    struct compiler compiler = {.value = &(struct value){VALUE_PHRASE, whole, whole},
                                .problem = &problem};
    const struct condition *condition = condition_parse(&compiler, whole, condition_find(whole),
                                                        &(variable_vec){variables, 2, 2}, &arena);
    assert_buf(&problem.message, "");

    struct body body = {0};
    body_read_span(&body, str_of(instruction), (struct span){0, strlen(instruction)}, LANGUAGE_IR);
    assert_true(body.instructions.len == 1 && body_parse(&body, body.instructions.items));
    const struct operand *operands = body.instructions.items[0].operands;
    struct binding bindings[] = {{operands[0].type, operands[0].value},
                                 {operands[1].type, operands[1].value}};
    bool holds = condition_holds(condition, bindings, &body);
    body_free(&body);
    buf_free(&pattern);
    arena_free(&arena);
    return holds;
}

/* The condition that is made of `before`, the model's expression, `after` and `number` has that
 * truth. */
static void assert_model(struct model *model, const char *before, const char *after, u128 number,
                         bool truth) {
    struct buf text = {0};
    struct buf instruction = {0};
    buf_printf(&text, "%s%s%s", before, buf_string(&model->text), after);
    add_decimal(&text, number);
    buf_printf(&instruction, "sub i%u ", model->width);
    add_decimal(&instruction, model->constants[0]);
    buf_add_string(&instruction, ", ");
    add_decimal(&instruction, model->constants[1]);
    if (decide(buf_string(&text), buf_string(&instruction)) != (truth && !model->divides_by_zero))
        fail_msg("%s for %s", buf_string(&text), buf_string(&instruction));
    buf_free(&text);
    buf_free(&instruction);
}

static void expressions_have_the_value_that_the_model_gives(void **state) {
    struct model model = {.random = {1}};
    for (size_t round = 0; round < 3000; round++) {
        model.width = 1 + (unsigned)random_below(&model.random, 128);
        model.constants[0] = random_number(&model);
        model.constants[1] = random_number(&model);
        model.text.len = 0;
        model.divides_by_zero = false;
        u128 value = add_expression(&model, 3);
        u128 other = random_number(&model);
        size_t ones = 0;
        size_t length = 0;
        size_t lowest = model.width;
        for (size_t bit = 0; bit < model.width; bit++) {
            if (value >> bit & 1) {
                lowest = ones++ == 0 ? bit : lowest;
                length = bit + 1;
            }
        }
        assert_model(&model, "", " == ", value, true);
        assert_model(&model, "", " != ", other, value != other);
        assert_model(&model, "", " u< ", other, value < other);
        assert_model(&model, "", " u>= ", other, value >= other);
        assert_model(&model, "", " s<= C1 - C1 + ", other,
                     as_signed(&model, value) <= as_signed(&model, other));
        assert_model(&model, "", " s> C1 - C1 + ", other,
                     as_signed(&model, value) > as_signed(&model, other));
        assert_model(&model, "ctpop(", ") == ", ones, true);
        assert_model(&model, "ctlz(", ") == ", model.width - length, true);
        assert_model(&model, "cttz(", ") == ", lowest, true);
        assert_model(&model, "pow2(", ") == ", 1, ones == 1);
    }
    buf_free(&model.text);
}

static void operators_bind_as_in_c(void **state) {
    static const char *const truths[] = {
        "2 + 3 * 4 == 14",      "7 - 2 - 1 == 4",    "24 / 4 / 2 == 3", "1 << 2 + 1 == 8",
        "(1 | 2 ^ 3 & 5) == 3", "(2 & 2 == 2) == 0", "1 || 0 && 0",     "(1 u< 2 == 2 u< 3) == 1",
        "-7 / 2 == -3",         "-7 % 2 == -1",      "!0 + 1 == 2",     "~0 * 3 == -3",
        "1 << 1 u< 3",          "C1%4==C2-1",        "1 - -1 == +2",    "(1 && 2 | 4) == 1",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        if (!decide(truths[i], "sub i8 6, 3"))
            fail_msg("%s", truths[i]);
}

static void any_width_works(void **state) {
    static const char *const truths[] = {
        "ctpop(C1) == width(C1)",
        "(C1 u>> 1) + 1 == 1 << (width(C1) - 1)",
        "(C1 u/ C2) * C2 + C1 u% C2 == C1",
        "C1 u% C2 == 1",
        "C2 << width(C1) == 0",
        "cttz(C2 << 70000) == 70000",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        if (!decide(truths[i], "sub i100000 -1, 7"))
            fail_msg("%s", truths[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_the_value_that_the_model_gives),
        cmocka_unit_test(operators_bind_as_in_c),
        cmocka_unit_test(any_width_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
