#include "llgrep/query/token_test.h"

#include "llgrep/lang/lexer.h"

/* A wildcard in a number can stand for the sign of its exponent too. */
#define TOKEN_CHARACTER "[-+$.\\w]"

static bool is_wildcard(const struct value *value, size_t offset) {
    return value->kind == VALUE_PLAIN && char_in(value->text.ptr[offset], "*?");
}

static bool has_wildcard(const struct value *value, struct span span) {
    for (size_t i = span.start; i < span.end; i++)
        if (is_wildcard(value, i))
            return true;
    return false;
}

/* Whether the `+` at `plus` belongs to a number with a wildcard, as in `*e+00` or `1.0*+0?`. */
static bool is_exponent_sign(const struct value *value, struct span word, size_t plus) {
    struct str text = value->text;
    bool like_number = char_in(text.ptr[word.start], "0123456789-*?");
    bool after_e = char_lower(text.ptr[plus - 1]) == 'e' ||
                   (is_wildcard(value, plus - 1) && word.end - word.start > 1);
    return text.ptr[plus] == '+' && like_number && after_e &&
           has_wildcard(value, (struct span){word.start, text.len});
}

/* Whether the lexer of IR has cut one token of the value in two at `start`. It does that to `%1*`
 * and `*e+00`, and to MIR's `%0.sub0`, `%ir."x"` and `&symbol`. */
static bool continues_token(const struct value *value, const struct token *last, size_t start) {
    if (last->span.end != start)
        return false;
    char before = value->text.ptr[start - 1];
    char first = value->text.ptr[start];
    bool goes_on = char_is(first, CHAR_NAME) || is_wildcard(value, start);
    if (last->kind == TOKEN_WORD)
        return before == '+' ? goes_on : is_exponent_sign(value, last->span, start);
    return (before == '&' || last->kind == TOKEN_NAME) &&
           (goes_on || (first == '"' && char_in(before, ".&")));
}

/* Divides the value with the lexer of IR, which sees a letter in place of each wildcard. */
static void divide(const struct value *value, bool splits_words, token_vec *tokens) {
    char *masked = str_copy(value->text);
    for (size_t i = 0; i < value->text.len; i++)
        if (is_wildcard(value, i))
            masked[i] = 'x';
    struct section all = {.span = {0, value->text.len}, .lexicon = LEXICON_IR};
    struct lexer lexer = lexer_start((struct str){masked, value->text.len}, &all, 1);
    lexer.splits_words = splits_words;
    for (struct token token; lexer_next(&lexer, &token);) {
        struct token *last = tokens->len > 0 ? VEC_LAST(tokens) : NULL;
        if (last && continues_token(value, last, token.span.start))
            token_set(last, last->kind == TOKEN_WORD ? TOKEN_WORD : TOKEN_NAME, token.span.end);
        else
            VEC_PUSH(tokens, token);
    }
    free(masked);
}

static bool compile_token(struct token_test *test, struct compiler *compiler,
                          const struct token *token) {
    struct str text = str_at(compiler->value->text, token->span);
    if (token->kind == TOKEN_COMMENT)
        return compiler_fail(compiler, text.ptr,
                             "code: never matches a comment; use comment: or full:");
    test->is_name = token->kind == TOKEN_NAME;
    struct glob glob = {0};
    compiler_translate(compiler, &glob, text, test->is_name ? NAME_CHARACTER : TOKEN_CHARACTER);
    if (!test->is_name)
        compiler_offer_literal(compiler, literal_str(&glob.literals.only), false);
    return compile_glob(compiler, &test->spelling, &glob, PATTERN_WHOLE) &&
           (!test->is_name || name_test_compile(&test->name, compiler, text));
}

static bool compile_tokens(token_test_vec *tests, struct compiler *compiler,
                           const token_vec *tokens) {
    for (size_t i = 0; i < tokens->len; i++) {
        VEC_PUSH(tests, (struct token_test){0});
        if (!compile_token(VEC_LAST(tests), compiler, &tokens->items[i]))
            return false;
    }
    return true;
}

bool token_tests_compile(struct token_tests *tests, struct compiler *compiler) {
    const struct value *value = compiler->value;
    token_vec whole = {0};
    token_vec split = {0};
    divide(value, false, &whole);
    /* In `i32*` the wildcard continues the word, so a value with one is not split. */
    if (!has_wildcard(value, (struct span){0, value->text.len}))
        divide(value, true, &split);

    bool compiled;
    if (whole.len == 0) {
        compiled = compiler_fail(compiler, value->text.ptr, "expected a token");
    } else if (split.len > whole.len) {
        /* The file may have blanks between the split tokens, so the literal must come from one of
         * those. */
        struct compiler without_literals = *compiler;
        compiled = compile_tokens(&tests->whole, &without_literals, &whole) &&
                   compile_tokens(&tests->split, compiler, &split);
    } else {
        compiled = compile_tokens(&tests->whole, compiler, &whole);
    }
    free(split.items);
    free(whole.items);
    return compiled;
}

static void free_tests(token_test_vec *tests) {
    for (size_t i = 0; i < tests->len; i++) {
        pattern_free(&tests->items[i].spelling);
        name_test_free(&tests->items[i].name);
    }
    free(tests->items);
}

void token_tests_free(struct token_tests *tests) {
    free_tests(&tests->split);
    free_tests(&tests->whole);
}
