#include "llgrep/lang/ir/types.h"

static bool is_type_keyword(const struct lexeme *lexeme) {
    struct str text = lexeme->text;
    if (lexeme->kind != TOKEN_WORD)
        return false;
    switch (text.ptr[0]) {
    case 'i':
        return str_all(str_from(text, 1), CHAR_DIGIT) || str_is(text, "i_");
    case 'b':
        return str_all(str_from(text, 1), CHAR_DIGIT) || str_is(text, "bfloat");
    case 'p':
        return str_is(text, "ptr") || str_is(text, "ppc_fp128");
    case 'f':
        return str_is(text, "float") || str_is(text, "fp128");
    case 'x':
        return str_is_among(text, "x86_fp80 x86_mmx x86_amx");
    default:
        return str_is(text, "void") || str_is(text, "label") || str_is(text, "double") ||
               str_is(text, "half") || str_is(text, "metadata") || str_is(text, "token") ||
               str_is(text, "target");
    }
}

bool starts_with_type(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->punctuation == '<' && lexemes_peek(run, 1)->punctuation == '{')
        return true;
    if (first->punctuation == '<' || first->punctuation == '[')
        return lexeme_is(lexemes_peek(run, 2), "x");
    return first->punctuation == '{' || is_type_keyword(first);
}

/* The length of `addrspace(N)`, if `run` starts with it. */
static size_t address_space_length(struct lexemes run) {
    size_t group = lexeme_is(lexemes_peek(run, 0), "addrspace")
                       ? lexemes_group_length(lexemes_from(run, 1))
                       : 0;
    return group > 0 ? 1 + group : 0;
}

size_t type_base_length(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->sigil == '%' || lexeme_is(first, "_"))
        return 1;
    if (!starts_with_type(run))
        return 0;
    if (first->kind != TOKEN_WORD)
        return lexemes_group_length(run);
    if (lexeme_is(first, "ptr"))
        return 1 + address_space_length(lexemes_from(run, 1));
    return lexeme_is(first, "target") ? 1 + lexemes_group_length(lexemes_from(run, 1)) : 1;
}

/* Whether parentheses after a type hold the parameters of a function type. In a pattern, they may
 * hold a nested instruction instead. */
static bool starts_with_parameters(struct lexemes run) {
    struct lexemes inside = lexemes_from(run, 1);
    const struct lexeme *first = lexemes_peek(inside, 0);
    if (lexeme_is(first, "_"))
        return char_in(lexemes_peek(inside, 1)->punctuation, ",*");
    return first->punctuation == ')' || first->sigil == '%' || lexeme_is(first, "...") ||
           starts_with_type(inside);
}

size_t type_suffix_length(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->punctuation == '*')
        return 1;
    if (first->punctuation == '(')
        return starts_with_parameters(run) ? lexemes_group_length(run) : 0;
    size_t len = address_space_length(run);
    return len > 0 && lexemes_peek(run, len)->punctuation == '*' ? len + 1 : 0;
}

size_t type_length(struct lexemes run) {
    size_t len = type_base_length(run);
    for (size_t more = len; more > 0; len += more)
        more = type_suffix_length(lexemes_from(run, len));
    return len;
}

/* Removes the last suffix from `type` and returns it. That is empty if there is none. */
static struct lexemes drop_suffix(struct lexemes *type) {
    struct lexemes last = {type->end, type->end};
    struct lexemes rest = lexemes_from(*type, type_base_length(*type));
    for (size_t len; (len = type_suffix_length(rest)) > 0;)
        last = lexemes_take(&rest, len);
    type->end = last.first;
    return last;
}

bool type_is_pointer(struct lexemes type, struct lexemes *address_space, struct lexemes *pointee) {
    struct lexemes suffix = drop_suffix(&type);
    struct lexemes qualifier = suffix;
    *pointee = type;
    if (lexemes_count(suffix) == 0 && lexeme_is(lexemes_peek(type, 0), "ptr")) {
        qualifier = lexemes_from(type, 1);
        *pointee = (struct lexemes){0};
    } else if (lexemes_count(suffix) == 0 || suffix.end[-1].punctuation != '*') {
        return false;
    }
    *address_space = (struct lexemes){0};
    if (address_space_length(qualifier) == 4 && !lexeme_is(&qualifier.first[2], "0"))
        *address_space = lexemes_one(&qualifier.first[2]);
    return true;
}

struct lexemes type_returned(struct lexemes type) {
    struct lexemes returned = type;
    return lexemes_peek(drop_suffix(&returned), 0)->punctuation == '(' ? returned : type;
}

struct str type_word(struct lexemes type) {
    struct str text = lexemes_count(type) == 1 ? type.first->text : str_of("");
    for (size_t x;
         str_peek(text, x = str_skip(text, 0, CHAR_DIGIT)) == 'x' && !str_starts(text, "x86_");)
        text = str_from(text, x + 1);
    return text;
}

struct lexemes type_element(struct lexemes type) {
    if (lexemes_count(type) >= 4 && lexeme_is_among(type.first, "tensor vector")) {
        struct lexemes rest = lexemes_inside(lexemes_from(type, 1));
        struct lexemes shape;
        lexemes_take_item(&rest, &shape);
        return lexemes_count(shape) > 0 ? lexemes_one(shape.end - 1) : type;
    }
    if (lexemes_peek(type, 0)->punctuation != '<' || !lexeme_is(lexemes_peek(type, 2), "x") ||
        type.end[-1].punctuation != '>')
        return type;
    return lexemes_from(lexemes_inside(type), lexeme_is(&type.first[1], "vscale") ? 4 : 2);
}

size_t type_bit_width(struct lexemes type) {
    struct str text = type_word(type);
    size_t width;
    bool is_integer = (str_take(&text, "i") || str_take(&text, "b") || str_take(&text, "si") ||
                       str_take(&text, "ui")) &&
                      str_take_number(&text, &width) && text.len == 0;
    return is_integer ? width : 0;
}
