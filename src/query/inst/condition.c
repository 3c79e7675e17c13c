/* This parser needs no separate lexer: `%` is a sigil where an operand is expected, and an operator
 * after one. A function that returns NULL has set the problem. */
#include "llgrep/query/inst/condition.h"

#define KEYWORD "WHERE"

enum {
    MOST_NODES = 4000, /* These two bound the depth of the stack, in parsing and in evaluating. */
    DEEPEST = 100,
};

/* The levels of precedence are C's, from the loosest to the tightest. */
enum level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
};

struct infix {
    const char *text;
    enum condition_kind kind;
    enum level level;
    bool takes_sign; /* A `u` or an `s` may stand before it. */
};

/* `<<` must come before `<`, and likewise for each operator that starts with another. */
static const struct infix infixes[] = {
    {"||", CONDITION_OR, LEVEL_OR, false},
    {"&&", CONDITION_AND, LEVEL_AND, false},
    {"|", CONDITION_BIT_OR, LEVEL_BIT_OR, false},
    {"^", CONDITION_BIT_XOR, LEVEL_BIT_XOR, false},
    {"&", CONDITION_BIT_AND, LEVEL_BIT_AND, false},
    {"==", CONDITION_EQUAL, LEVEL_EQUALITY, false},
    {"!=", CONDITION_UNEQUAL, LEVEL_EQUALITY, false},
    {"<<", CONDITION_SHIFT_LEFT, LEVEL_SHIFT, false},
    {">>", CONDITION_SHIFT_RIGHT, LEVEL_SHIFT, true},
    {"<=", CONDITION_AT_MOST, LEVEL_ORDER, true},
    {">=", CONDITION_AT_LEAST, LEVEL_ORDER, true},
    {"<", CONDITION_LESS, LEVEL_ORDER, true},
    {">", CONDITION_GREATER, LEVEL_ORDER, true},
    {"+", CONDITION_ADD, LEVEL_SUM, false},
    {"-", CONDITION_SUBTRACT, LEVEL_SUM, false},
    {"*", CONDITION_MULTIPLY, LEVEL_PRODUCT, false},
    {"/", CONDITION_DIVIDE, LEVEL_PRODUCT, true},
    {"%", CONDITION_REMAINDER, LEVEL_PRODUCT, true},
};

static const struct {
    const char *name;
    enum condition_kind kind;
} functions[] = {
    {"pow2", CONDITION_POW2}, {"width", CONDITION_WIDTH}, {"ctpop", CONDITION_CTPOP},
    {"ctlz", CONDITION_CTLZ}, {"cttz", CONDITION_CTTZ},   {"uses", CONDITION_USES},
};

struct parser {
    const struct compiler *compiler;
    struct str text; /* This is the whole value of the term, as it was typed. */
    size_t at;
    struct str pattern;
    variable_vec *variables;
    struct arena *arena;
    size_t nodes, depth;
};

static const struct condition *parse_binary(struct parser *parser, enum level level);
static const struct condition *parse_unary(struct parser *parser);

size_t condition_find(struct str pattern) {
    for (size_t i = 0; i < pattern.len; i++) {
        if (pattern.ptr[i] == '"')
            i = str_find_char(pattern, i + 1, '"');
        else if (i > 0 && (char_is(pattern.ptr[i - 1], CHAR_SPACE) || pattern.ptr[i - 1] == ')') &&
                 str_is(str_slice(pattern, i, str_skip(pattern, i, CHAR_NAME)), KEYWORD))
            return i;
    }
    return pattern.len;
}

/* Skips blanks, and returns the text after them. */
static struct str peek(struct parser *parser) {
    parser->at = str_skip(parser->text, parser->at, CHAR_SPACE);
    return str_from(parser->text, parser->at);
}

static bool take(struct parser *parser, const char *token) {
    bool found = str_starts(peek(parser), token);
    parser->at += found ? strlen(token) : 0;
    return found;
}

static struct str peek_word(struct parser *parser) {
    struct str rest = peek(parser);
    return str_upto(rest, str_skip(rest, 0, CHAR_WORD));
}

static const struct condition *fail(struct parser *parser, const char *message) {
    compiler_fail(parser->compiler, peek(parser).ptr, "%s", message);
    return NULL;
}

static const struct condition *add_node(struct parser *parser, struct condition node) {
    if (++parser->nodes > MOST_NODES)
        return fail(parser,
                    "a condition may have 4,000 operands and operators, and this one has more");
    return arena_copy(parser->arena, &node, 1, sizeof node);
}

/* literal = [ "-" ] ( digits | "0x" hex-digits ) */
static const struct condition *parse_literal(struct parser *parser) {
    size_t start = parser->at;
    bool is_negative = take(parser, "-");
    struct str word = peek_word(parser);
    struct str digits = word;
    bool is_hex = str_take(&digits, "0x");
    if (!str_all(digits, is_hex ? CHAR_HEX : CHAR_DIGIT) || str_peek(peek(parser), word.len) == '.')
        return fail(parser, "a condition has only whole numbers, such as 255, 0xff and -1");
    parser->at += word.len;
    struct wide value = wide_of_digits(parser->arena, digits, is_hex ? 16 : 10);
    return add_node(
        parser,
        (struct condition){CONDITION_LITERAL, .text = str_slice(parser->pattern, start, parser->at),
                           .value = is_negative ? wide_negate(parser->arena, value) : value});
}

/* variable = "%" name | "C" [ digits ] */
static struct str peek_variable(struct parser *parser) {
    struct str rest = peek(parser);
    struct str word = peek_word(parser);
    if (str_starts(rest, "%\""))
        return str_upto(rest, MIN(str_find_char(rest, 2, '"') + 1, rest.len));
    if (str_starts(rest, "%"))
        return str_upto(rest, str_skip(rest, 1, CHAR_NAME));
    return str_upto(word, spells_constant_variable(word) ? word.len : 0);
}

static const struct condition *parse_variable(struct parser *parser, enum condition_kind kind) {
    struct str name = peek_variable(parser);
    if (name.len == 0 || (kind == CONDITION_USES && name.ptr[0] != '%'))
        return fail(parser,
                    kind == CONDITION_USES
                        ? "uses takes a value of the pattern, as in uses(%x)"
                        : "width takes a variable of the pattern, as in width(%x) or width(C)");
    for (size_t i = 0; i < parser->variables->len; i++) {
        struct variable *variable = &parser->variables->items[i];
        if (variable->name && str_equal(variable->name->text, name)) {
            variable->last_place = parser->pattern.ptr + parser->at;
            parser->at += name.len;
            return add_node(parser, (struct condition){kind, .variable = i});
        }
    }
    compiler_fail(parser->compiler, name.ptr, "the pattern has no %.*s%s", STR_ARG(name),
                  str_has_char(name, '-') ? "; a minus after a name needs a blank before it" : "");
    return NULL;
}

static const struct condition *close_parenthesis(struct parser *parser,
                                                 const struct condition *inside) {
    return !inside || take(parser, ")") ? inside : fail(parser, "expected an operator or )");
}

static const struct condition *explain_unknown_word(struct parser *parser, struct str word) {
    const char *nearest = str_contains(word, "ower") ? "pow2" : NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (str_distance(word, str_of(functions[i].name)) <= (nearest ? 1 : 2) && word.len > 2)
            nearest = functions[i].name;
    if (str_is(word, "NOT"))
        return fail(parser, "a condition is negated with !");
    if (nearest)
        compiler_fail(parser->compiler, word.ptr, "unknown function '%.*s'; did you mean '%s'?",
                      STR_ARG(word), nearest);
    else
        compiler_fail(
            parser->compiler, word.ptr,
            "unknown name '%.*s'; the variables are written %%x and C1, and the functions "
            "are pow2, width, ctpop, ctlz, cttz and uses",
            STR_ARG(word));
    return NULL;
}

/* call = ( "width" | "uses" ) "(" variable ")"
 *      | ( "pow2" | "ctpop" | "ctlz" | "cttz" ) "(" condition ")" */
static const struct condition *parse_call(struct parser *parser) {
    struct str word = peek_word(parser);
    size_t i = 0;
    while (i < COUNT_OF(functions) && !str_is(word, functions[i].name))
        i++;
    if (i == COUNT_OF(functions))
        return explain_unknown_word(parser, word);
    parser->at += word.len;
    enum condition_kind kind = functions[i].kind;
    if (!take(parser, "("))
        return fail(parser, "expected ( after the name of a function");
    if (kind == CONDITION_WIDTH || kind == CONDITION_USES) {
        const struct condition *call = parse_variable(parser, kind);
        return !call || take(parser, ")") ? call : fail(parser, "expected ) after the variable");
    }
    const struct condition *argument = close_parenthesis(parser, parse_binary(parser, LEVEL_OR));
    return argument ? add_node(parser, (struct condition){kind, .left = argument}) : NULL;
}

/* primary = literal | variable | call | "(" condition ")" */
static const struct condition *parse_primary(struct parser *parser) {
    struct str rest = peek(parser);
    if (char_is(str_peek(rest, str_starts(rest, "-") ? 1 : 0), CHAR_DIGIT))
        return parse_literal(parser);
    if (peek_variable(parser).len > 0 && !str_is(peek_variable(parser), "%"))
        return parse_variable(parser, CONDITION_VARIABLE);
    if (peek_word(parser).len > 0)
        return parse_call(parser);
    if (take(parser, "("))
        return close_parenthesis(parser, parse_binary(parser, LEVEL_OR));
    return fail(parser, "expected a number, a variable or a function");
}

static const struct condition *parse_prefixed(struct parser *parser, enum condition_kind kind) {
    const struct condition *operand = parse_unary(parser);
    return operand ? add_node(parser, (struct condition){kind, .left = operand}) : NULL;
}

/* unary = ( "!" | "~" | "-" | "+" ) unary | primary */
static const struct condition *parse_unary(struct parser *parser) {
    if (++parser->depth > DEEPEST)
        return fail(parser, "a condition may nest 100 deep, and this one is deeper");
    const struct condition *unary;
    if (take(parser, "!"))
        unary = parse_prefixed(parser, CONDITION_NOT);
    else if (take(parser, "~"))
        unary = parse_prefixed(parser, CONDITION_COMPLEMENT);
    else if (!char_is(str_peek(peek(parser), 1), CHAR_DIGIT) && take(parser, "-"))
        unary = parse_prefixed(parser, CONDITION_NEGATE);
    else
        unary = take(parser, "+") ? parse_unary(parser) : parse_primary(parser);
    parser->depth--;
    return unary;
}

/* operator = [ "u" | "s" ] infix */
static const struct infix *peek_operator(struct parser *parser, char *sign) {
    struct str rest = peek(parser);
    *sign = (char)(char_in(str_peek(rest, 0), "us") ? rest.ptr[0] : '\0');
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (str_starts(str_from(rest, *sign ? 1 : 0), infixes[i].text))
            return !*sign || infixes[i].takes_sign ? &infixes[i] : NULL;
    return NULL;
}

/* Whether `right` is the `1 == 0` of `C & 1 == 0`. C's precedence reads it so, but hardly anyone
 * means it so. */
static bool is_precedence_trap(const struct infix *infix, const struct condition *right,
                               struct str text) {
    return infix->level >= LEVEL_BIT_OR && infix->level <= LEVEL_BIT_AND &&
           right->kind >= CONDITION_EQUAL && right->kind <= CONDITION_AT_LEAST &&
           !str_starts(text, "(");
}

/* binary(n) = unary { operator binary(m + 1) }, where m is the operator's level and at least n
 * condition = binary(0) */
static const struct condition *parse_binary(struct parser *parser, enum level level) {
    const struct condition *left = parse_unary(parser);
    char sign;
    for (const struct infix *infix;
         left && (infix = peek_operator(parser, &sign)) && infix->level >= level;) {
        if (infix->level == LEVEL_ORDER && !sign) {
            compiler_fail(parser->compiler, peek(parser).ptr,
                          "say whether this is unsigned or signed: u%s or s%s", infix->text,
                          infix->text);
            return NULL;
        }
        parser->at += (sign ? 1 : 0) + strlen(infix->text);
        struct str text = peek(parser);
        const struct condition *right = infix->level == LEVEL_PRODUCT
                                            ? parse_unary(parser)
                                            : parse_binary(parser, infix->level + 1);
        if (right && is_precedence_trap(infix, right, text))
            compiler_advise(parser->compiler,
                            "as in C, a comparison binds tighter than %s; to compare the result, "
                            "write (A %s B) == 0",
                            infix->text, infix->text);
        left = right ? add_node(parser, (struct condition){infix->kind, sign == 'u', .left = left,
                                                           .right = right})
                     : NULL;
    }
    return left;
}

static const char *explain_rest(struct str rest) {
    struct str word = str_upto(rest, str_skip(rest, 0, CHAR_WORD));
    if (str_is_among_caseless(word, "and or where") || char_in(rest.ptr[0], ",;"))
        return "a pattern has one condition, at its end; join its parts with && and ||";
    if (rest.ptr[0] == '=')
        return "equality is written ==";
    return rest.ptr[0] == ')' ? "this parenthesis closes nothing" : "expected an operator";
}

/* where = "WHERE" condition */
const struct condition *condition_parse(const struct compiler *compiler, struct str pattern,
                                        size_t offset, variable_vec *variables,
                                        struct arena *arena) {
    assert(pattern.len == compiler->value->text.len && offset + strlen(KEYWORD) <= pattern.len);
    struct parser parser = {compiler,  compiler->value->text, offset + strlen(KEYWORD), pattern,
                            variables, .arena = arena};
    const struct condition *condition = parse_binary(&parser, LEVEL_OR);
    return condition && peek(&parser).len > 0 ? fail(&parser, explain_rest(peek(&parser)))
                                              : condition;
}
