#include "llgrep/lang/mlir/tokens.h"

#include "llgrep/base/lines.h"

/* string = '"' { character | '\' character } '"' */
static size_t string_end(struct str text, size_t open) {
    size_t line_end = line_find_break(text, open);
    struct str line = str_upto(text, line_end);
    size_t at = find_either(line, open + 1, '"', '\\');
    while (at < line_end && text.ptr[at] == '\\')
        at = find_either(line, MIN(at + 2, line_end), '"', '\\');
    return MIN(at + 1, line_end);
}

/* word = ( letter | "_" ) { letter | digit | "_" | "$" | "." } */
static size_t word_end(struct str text, size_t start, bool *is_dotted) {
    size_t end = str_skip(text, start, CHAR_WORD);
    for (char c; (c = str_peek(text, end)) == '.' || c == '$';) {
        *is_dotted |= c == '.' && char_is(str_peek(text, end + 1), CHAR_WORD);
        end = str_skip(text, end + 1, CHAR_WORD);
    }
    return end;
}

static size_t number_end(struct str text, size_t start) {
    size_t end = str_skip(text, start + 1, CHAR_WORD);
    if (str_peek(text, end) != '.')
        return end;
    end = str_skip(text, end + 1, CHAR_WORD);
    bool has_signed_exponent =
        char_lower(text.ptr[end - 1]) == 'e' && char_in(str_peek(text, end), "+-");
    return has_signed_exponent ? str_skip(text, end + 1, CHAR_DIGIT) : end;
}

/* name = ( "%" | "^" | "#" | "!" ) ( digits | name-characters ) | "@" ( word | string ) */
static size_t name_end(struct str text, size_t sigil) {
    char first = str_peek(text, sigil + 1);
    bool is_dotted = false;
    if (text.ptr[sigil] == '@')
        return first == '"' ? string_end(text, sigil + 1) : word_end(text, sigil + 1, &is_dotted);
    return char_is(first, CHAR_DIGIT) ? str_skip(text, sigil + 1, CHAR_DIGIT)
                                      : skip_name(text, sigil + 1);
}

/* Whether the two bytes are `::`, `<=`, `>=`, `==` or `=>`. The first is one of `:<>=`. */
static bool is_operator(char first, char second) {
    return first == ':' ? second == ':' : second == '=' || (first == '=' && second == '>');
}

/* Gives the kind of the token that starts at `start`, and returns its end. */
static size_t scan(struct str text, size_t start, const struct mlir_token *last, char *kind) {
    char c = *kind = text.ptr[start];
    char next = str_peek(text, start + 1);
    if (char_is(c, CHAR_DIGIT) || (c == '-' && char_is(next, CHAR_DIGIT))) {
        *kind = MLIR_NUMBER;
        return number_end(text, start);
    }
    if (char_is(c, CHAR_WORD)) {
        bool is_dotted = false;
        size_t end = word_end(text, start, &is_dotted);
        *kind = is_dotted ? MLIR_DOTTED : MLIR_WORD;
        return end;
    }
    switch (c) {
    case '"':
        *kind = MLIR_STRING;
        return string_end(text, start);
    case '%':
    case '^':
    case '#':
    case '!':
    case '@': {
        size_t end = name_end(text, start);
        if (end == start + 1)
            *kind = MLIR_OPERATOR;
        else if (c == '#' && last->kind == '%' && char_is(next, CHAR_DIGIT))
            *kind = MLIR_RESULT_NUMBER;
        return end;
    }
    case '-':
        *kind = next == '>' ? MLIR_ARROW : '-';
        return start + (next == '>' ? 2 : 1);
    case ':':
    case '<':
    case '>':
    case '=':
        if (!is_operator(c, next))
            return start + 1;
        *kind = MLIR_OPERATOR;
        return start + 2;
    default:
        return start + 1;
    }
}

void mlir_tokenize(mlir_token_vec *tokens, struct str text, struct span span) {
    assert(span.end <= text.len && span.end <= UINT32_MAX);
    text.len = span.end;
    tokens->len = 0;
    VEC_PUSH(tokens,
             (struct mlir_token){(uint32_t)span.start, (uint32_t)span.start, .kind = MLIR_END});
    bool opens_line = true;
    for (size_t at = span.start; at < text.len;) {
        char c = text.ptr[at];
        if (char_is(c, CHAR_SPACE)) {
            opens_line |= c == '\n';
            at++;
        } else if (c == '/' && str_peek(text, at + 1) == '/') {
            at = line_find_break(text, at);
        } else {
            struct mlir_token token = {.start = (uint32_t)at, .opens_line = opens_line};
            at = scan(text, at, VEC_LAST(tokens), &token.kind);
            token.end = (uint32_t)at;
            VEC_PUSH(tokens, token);
            opens_line = false;
        }
    }
    for (size_t i = 0; i < MLIR_LOOKAHEAD; i++)
        VEC_PUSH(tokens, (struct mlir_token){(uint32_t)span.end, (uint32_t)span.end,
                                             .kind = MLIR_END, .opens_line = true});
}

struct span mlir_token_content(struct str text, const struct mlir_token *token) {
    struct span content = {token->start + (char_in(token->kind, "%^#!@") ? 1 : 0), token->end};
    if (text.ptr[content.start] == '"') {
        content.start++;
        if (content.end > content.start && text.ptr[content.end - 1] == '"')
            content.end--;
    }
    return content;
}
