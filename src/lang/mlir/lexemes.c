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
    return (char)(closer == ')' ? '(' : closer - 2);
}

/* While a bracket is open, its `group_length` is one more than the index of the bracket around it.
 * A `<` may also be an operator, so any other closing bracket passes over it. */
void mlir_pair_brackets(struct lexeme *lexemes, size_t count) {
    assert(count < UINT32_MAX);
    uint32_t open = 0;
    for (uint32_t i = 0; i <= count; i++) {
        if (i < count && lexeme_opens_bracket(&lexemes[i])) {
            lexemes[i].group_length = open;
            open = i + 1;
        } else if (i == count || lexeme_closes_bracket(&lexemes[i])) {
            for (bool is_paired = false; open > 0 && !is_paired;) {
                struct lexeme *opener = &lexemes[open - 1];
                is_paired = i < count && opener->punctuation == opener_of(lexemes[i].punctuation);
                if (i < count && !is_paired && opener->punctuation != '<')
                    break;
                uint32_t outer = opener->group_length;
                opener->group_length = is_paired ? i + 2 - open : 0;
                open = outer;
            }
        }
    }
}

size_t mlir_result_number(const struct lexeme *value) {
    struct str digits = str_from(value->text, str_find_char(value->text, 0, '#'));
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
