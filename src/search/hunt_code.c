/* code:, whose matches never span lines. */
#include "llgrep/search/matcher.h"

#include "llgrep/base/lines.h"

/* Replaces `tokens`, those of an earlier line, with the ones that lie on `line` or reach it. */
static void lex_line(struct lexer *lexer, struct span line, token_vec *tokens) {
    bool carried = tokens->len > 0 && VEC_LAST(tokens)->span.end > line.start;
    if (carried)
        tokens->items[0] = *VEC_LAST(tokens);
    tokens->len = carried;
    lexer_skip_toward(lexer, line.start);
    for (;; tokens->len++) {
        VEC_RESERVE(tokens, 1);
        if (!lexer_next_before(lexer, line.end, &tokens->items[tokens->len]))
            break;
    }
}

/* A label, or a name in YAML, is spelled like a keyword and yet is none. */
static bool is_name_without_sigil(const struct hunt *hunt, const struct token *token) {
    if (token->kind == TOKEN_LABEL)
        return outline_has_name_at(document_outline(&hunt->matcher->document), token->span.start);
    return token->kind == TOKEN_NAME && token->name.kind != NAME_BLOCK &&
           hunt->text.ptr[token->span.start] != token->name.sigil;
}

static bool token_passes(const struct hunt *hunt, const struct token_test *test,
                         const struct token *token) {
    struct engine *engine = hunt_engine(hunt, token->span.start);
    if (pattern_matches(&test->spelling, engine, str_at(hunt->text, token->span)))
        return hunt->term->tokens.len > 1 || !is_name_without_sigil(hunt, token);
    return test->is_name && token->kind == TOKEN_NAME && !is_name_without_sigil(hunt, token) &&
           hunt_name_passes(hunt, &test->name, &token->name);
}

/* One past the last token of a match that starts at `first`, or `first` if none does. */
static size_t match_tokens_at(const struct hunt *hunt, struct span line, size_t first) {
    const token_vec *tokens = &hunt->matcher->tokens;
    size_t next = first;
    for (size_t i = 0; i < hunt->term->tokens.len; i++, next++) {
        while (i > 0 && next < tokens->len && tokens->items[next].kind == TOKEN_COMMENT)
            next++;
        if (next == tokens->len)
            return first;
        const struct token *token = &tokens->items[next];
        if (token->kind == TOKEN_COMMENT || token->span.start < line.start ||
            token->span.end > line.end || !token_passes(hunt, &hunt->term->tokens.items[i], token))
            return first;
    }
    return next;
}

static void match_tokens(const struct hunt *hunt, struct span line) {
    const token_vec *tokens = &hunt->matcher->tokens;
    for (size_t first = 0, end; first < tokens->len; first = MAX(end, first + 1))
        if ((end = match_tokens_at(hunt, line, first)) > first)
            hunt_add(hunt, (struct span){tokens->items[first].span.start,
                                         tokens->items[end - 1].span.end});
}

/* The line up to the comment that ends it, with blanks in place of any other comment. */
static struct str code_of(const struct hunt *hunt, struct span line) {
    const token_vec *tokens = &hunt->matcher->tokens;
    size_t count = tokens->len;
    while (count > 0 && tokens->items[count - 1].kind == TOKEN_COMMENT)
        count--;
    if (count < tokens->len)
        line.end = count > 0 ? tokens->items[count - 1].span.end : line.start;

    struct buf *subject = &hunt->matcher->subject;
    subject->len = 0;
    buf_add(subject, str_at(hunt->text, line));
    for (size_t i = 0; i < count; i++) {
        struct span span = tokens->items[i].span;
        span.start = MAX(span.start, line.start);
        if (tokens->items[i].kind == TOKEN_COMMENT)
            memset(subject->ptr + span.start - line.start, ' ', span.end - span.start);
    }
    return buf_str(subject);
}

/* If `offset` is past the opening quote of a string, gives the string's end; otherwise 0.
 * `index` is the first token that may hold the offset, and moves on with it. */
static size_t string_around(const struct hunt *hunt, size_t *index, size_t offset) {
    const token_vec *tokens = &hunt->matcher->tokens;
    while (*index < tokens->len && tokens->items[*index].span.end <= offset)
        ++*index;
    if (*index == tokens->len || tokens->items[*index].kind != TOKEN_STRING)
        return 0;
    struct span string = tokens->items[*index].span;
    size_t quote = string.start + (hunt->text.ptr[string.start] != '"');
    return offset > quote ? string.end : 0;
}

/* A match may take in a string, but not start inside one. */
static void match_regex(const struct hunt *hunt, struct span line) {
    struct str code = code_of(hunt, line);
    if (hunt->matcher->tokens.len == 0 || code.len == 0)
        return;
    struct engine *engine = hunt_engine(hunt, line.start);
    size_t before = hunt->found->len;
    size_t index = 0;
    struct span match;
    for (size_t from = 0;
         from <= code.len && pattern_find(&hunt->term->pattern, engine, code, from, &match);) {
        size_t string_end = string_around(hunt, &index, line.start + match.start);
        if (string_end) {
            from = string_end - line.start;
            continue;
        }
        hunt_add_match(hunt, before,
                       (struct span){line.start + match.start, line.start + match.end});
        if (hunt->first_only)
            break;
        from = match.end + (match.start == match.end);
    }
}

/* The commonest case needs no lines: only the tokens that hold a candidate are tested. */
static void hunt_single_token(struct hunt *hunt, struct lexer *lexer) {
    for (struct token token; hunt_next_token(hunt, lexer, &token);)
        if (token.kind != TOKEN_COMMENT && token_passes(hunt, hunt->term->tokens.items, &token) &&
            !str_has_char(str_at(hunt->text, token.span), '\n'))
            hunt_add(hunt, token.span);
}

void hunt_code(struct hunt *hunt) {
    struct lexer lexer = document_lexer(&hunt->matcher->document);
    if (hunt->term->tokens.len == 1) {
        hunt_single_token(hunt, &lexer);
        return;
    }
    hunt->matcher->tokens.len = 0;
    for (struct span line = {0, 0}; hunt_next_line(hunt, &line);) {
        lex_line(&lexer, line, &hunt->matcher->tokens);
        if (hunt->term->kind == VALUE_REGEX)
            match_regex(hunt, line_content(hunt->text, line));
        else
            match_tokens(hunt, line_content(hunt->text, line));
    }
}
