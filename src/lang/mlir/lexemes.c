#include "llgrep/lang/mlir/lexemes.h"

static void set_name(struct lexeme *lexeme, struct str content, struct arena *arena) {
    lexeme->name = content;
    if (content.ptr[-1] == '"')
        lexeme_unescape(lexeme, arena);
    else
        lexeme->numbered = str_all(content, CHAR_DIGIT);
}

/* How many of the `left` tokens make one lexeme: `%x#1`, `...` and `-inf` take more than one. */
static size_t joined_length(struct str text, const struct mlir_token *token, size_t left) {
    if (left >= 2 && token->kind == '%' && token[1].kind == MLIR_RESULT_NUMBER)
        return 2;
    if (left >= 2 && token->kind == '-' && str_is(str_slice(text, token->end, token[1].end), "inf"))
        return 2;
    return left >= 3 && token->kind == '.' && token[1].kind == '.' && token[2].kind == '.' ? 3 : 1;
}

void mlir_add_lexemes(lexeme_vec *out, struct str text, const struct mlir_token *tokens,
                      size_t count, struct arena *arena) {
    VEC_RESERVE(out, count);
    for (size_t i = 0, len; i < count; i += len) {
        const struct mlir_token *token = &tokens[i];
        len = joined_length(text, token, count - i);
        struct lexeme *lexeme = &out->items[out->len++];
        *lexeme = (struct lexeme){.text = str_slice(text, token->start, token[len - 1].end),
                                  .name = {"", 0},
                                  .kind = TOKEN_WORD,
                                  .link = token->is_linked ? token->link : NO_LINK};
        /* The generic form names a symbol with a string. */
        char kind = (char)(token->kind == MLIR_STRING && token->is_linked ? '@' : token->kind);
        if (char_in(kind, "%^#!@")) {
            lexeme->kind = TOKEN_NAME;
            lexeme->name_kind = NAME_MLIR;
            lexeme->sigil = kind;
            set_name(lexeme, str_at(text, mlir_token_content(text, token)), arena);
        } else if (token->kind == MLIR_STRING) {
            lexeme->kind = TOKEN_STRING;
            lexeme->name = str_at(text, mlir_token_content(text, token));
        } else if (len == 1 && token->kind != MLIR_WORD && token->kind != MLIR_DOTTED &&
                   token->kind != MLIR_NUMBER) {
            lexeme->kind = TOKEN_PUNCTUATION;
            lexeme->punctuation = token->kind;
        }
    }
}

static char opener_of(char closer) {
    if (closer == ')')
        return '(';
    if (closer == ']')
        return '[';
    return closer == '}' ? '{' : '<';
}

/* Gives the innermost open bracket its length, and returns the index of the one around it. */
static uint32_t close_group(struct lexeme *opener, uint32_t length) {
    uint32_t outer = opener->group_length;
    opener->group_length = length;
    return outer;
}

/* The open brackets form a stack: until a bracket is closed, its `group_length` holds the index of
 * the bracket around it, or NO_LINK. */
void mlir_pair_brackets(struct lexeme *lexemes, size_t count) {
    assert(count < NO_LINK);
    uint32_t open = NO_LINK;
    for (uint32_t i = 0; i < count; i++) {
        if (lexeme_opens_bracket(&lexemes[i])) {
            lexemes[i].group_length = open;
            open = i;
        } else if (lexeme_closes_bracket(&lexemes[i])) {
            char wanted = opener_of(lexemes[i].punctuation);
            /* A `<` that is still open at another kind of bracket was an operator. */
            while (open != NO_LINK && wanted != '<' && lexemes[open].punctuation == '<')
                open = close_group(&lexemes[open], 0);
            if (open != NO_LINK && lexemes[open].punctuation == wanted)
                open = close_group(&lexemes[open], i + 1 - open);
        }
    }
    while (open != NO_LINK)
        open = close_group(&lexemes[open], 0);
}

size_t mlir_number_after_hash(struct str text) {
    struct str digits = str_from(text, str_find_char(text, 0, '#'));
    size_t number = 0;
    return str_take(&digits, "#") && !str_take_number(&digits, &number) ? UINT32_MAX : number;
}

size_t mlir_term_length(struct lexemes run) {
    const struct lexeme *next = lexemes_peek(run, 1);
    bool has_parameters = next->punctuation == '<' && lexeme_touches_last(next);
    return 1 + (has_parameters ? lexemes_group_length(lexemes_from(run, 1)) : 0);
}

bool mlir_starts_with_type(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    struct str text = first->text;
    if (first->kind != TOKEN_WORD)
        return first->sigil == '!';
    if (lexemes_peek(run, 1)->punctuation == '<' &&
        str_is_among(text, "tensor memref vector complex tuple"))
        return true;
    if (str_is(text, "index"))
        return true;
    bool is_float = str_take(&text, "f") || str_take(&text, "bf") || str_take(&text, "tf");
    if (!is_float && !str_take(&text, "i") && !str_take(&text, "si") && !str_take(&text, "ui"))
        return false;
    size_t digits = str_skip(text, 0, CHAR_DIGIT);
    return str_is(text, "_") ||
           (digits > 0 && (digits == text.len || (is_float && text.ptr[digits] == 'E')));
}

bool mlir_starts_with_aggregate(struct lexemes run) {
    return mlir_term_length(run) > 1 &&
           lexeme_is_among(run.first, "dense dense_resource sparse affine_map affine_set strided");
}
