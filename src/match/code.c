/* Finds tokens in code, and never in a comment or inside a string. */
#include "llgrep/match/finders.h"

#include "llgrep/base/lines.h"

/* Replaces `tokens`, those of an earlier line, with the ones that lie on `line` or reach it. */
static void lex_line(struct lexer *lexer, struct span line, token_vec *tokens) {
    bool carried = tokens->len > 0 && VEC_LAST(tokens)->span.end > line.start;
    if (carried)
        tokens->items[0] = *VEC_LAST(tokens);
    tokens->len = carried ? 1 : 0;
    lexer_skip_toward(lexer, line.start);
    for (;; tokens->len++) {
        VEC_RESERVE(tokens, 1);
        if (!lexer_next_before(lexer, line.end, &tokens->items[tokens->len]))
            break;
    }
}

/* A label, or a name in YAML, is spelled like a keyword and yet is none. */
static bool is_name_without_sigil(const struct finder *finder, const struct token *token) {
    if (token->kind == TOKEN_LABEL)
        return outline_has_name_at(document_outline(finder->document), token->span.start);
    return token->kind == TOKEN_NAME && token->name.kind != NAME_BLOCK &&
           finder->text.ptr[token->span.start] != token->name.sigil;
}

/* A lone word is never a label, but `code:"entry: ret"` may mean one. */
static bool token_passes(const struct finder *finder, const token_test_vec *tests, size_t index,
                         const struct token *token) {
    const struct token_test *test = &tests->items[index];
    struct engine *engine = finder_engine(finder, token->span.start);
    if (pattern_matches(&test->spelling, engine, str_at(finder->text, token->span)))
        return tests->len > 1 || !is_name_without_sigil(finder, token);
    return test->is_name && token->kind == TOKEN_NAME && !is_name_without_sigil(finder, token) &&
           finder_name_passes(finder, &test->name, &token->name);
}

/* Other languages divide `a.b` or `x-1` where IR, and so the value, does not. Returns the index of
 * the last token of the longest such word from `first` on that passes, or `first` if none does. */
static size_t match_word_of_pieces(const struct finder *finder, const struct token_test *test,
                                   size_t first) {
    enum {
        MOST_PIECES = 16
    };
    const token_vec *tokens = &finder->matcher->tokens;
    size_t start = tokens->items[first].span.start;
    size_t last = first;
    while (last + 1 < MIN(tokens->len, first + MOST_PIECES) &&
           tokens->items[last + 1].span.start == tokens->items[last].span.end &&
           str_all(str_at(finder->text, tokens->items[last + 1].span), CHAR_NAME))
        last++;
    while (last > first &&
           !pattern_matches(&test->spelling, finder_engine(finder, start),
                            str_slice(finder->text, start, tokens->items[last].span.end)))
        last--;
    return last;
}

/* One past the last token of a match that starts at `first`, or `first` if none does. */
static size_t match_tokens_at(const struct finder *finder, const token_test_vec *tests,
                              struct span line, size_t first, bool joins_pieces) {
    const token_vec *tokens = &finder->matcher->tokens;
    size_t next = first;
    finder->matcher->groups.len = 0;
    for (size_t i = 0; i < tests->len; i++, next++) {
        while (i > 0 && next < tokens->len && tokens->items[next].kind == TOKEN_COMMENT)
            next++;
        if (next == tokens->len)
            return first;
        const struct token *token = &tokens->items[next];
        if (token->kind == TOKEN_COMMENT || token->span.start < line.start ||
            token->span.end > line.end)
            return first;
        if (!token_passes(finder, tests, i, token)) {
            size_t last =
                joins_pieces ? match_word_of_pieces(finder, &tests->items[i], next) : next;
            if (last == next)
                return first;
            next = last;
        }
        finder_take_groups(finder);
    }
    return next;
}

static void match_tokens(const struct finder *finder, const token_test_vec *tests, struct span line,
                         bool joins_pieces) {
    const token_vec *tokens = &finder->matcher->tokens;
    for (size_t first = 0, end; first < tokens->len; first = MAX(end, first + 1))
        if ((end = match_tokens_at(finder, tests, line, first, joins_pieces)) > first)
            finder_add(finder, (struct span){tokens->items[first].span.start,
                                             tokens->items[end - 1].span.end});
}

/* The line up to the comment that ends it, with blanks in place of any other comment. */
static struct str code_of(const struct finder *finder, struct span line) {
    const token_vec *tokens = &finder->matcher->tokens;
    size_t count = tokens->len;
    while (count > 0 && tokens->items[count - 1].kind == TOKEN_COMMENT)
        count--;
    if (count < tokens->len)
        line.end = count > 0 ? tokens->items[count - 1].span.end : line.start;

    struct buf *subject = &finder->matcher->subject;
    subject->len = 0;
    buf_add(subject, str_at(finder->text, line));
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
static size_t string_around(const struct finder *finder, size_t *index, size_t offset) {
    const token_vec *tokens = &finder->matcher->tokens;
    while (*index < tokens->len && tokens->items[*index].span.end <= offset)
        ++*index;
    if (*index == tokens->len || tokens->items[*index].kind != TOKEN_STRING)
        return 0;
    struct span string = tokens->items[*index].span;
    size_t quote = string.start + (char_in(finder->text.ptr[string.start], "\"'") ? 0 : 1);
    return offset > quote ? string.end : 0;
}

/* A match may take in a string, but not start inside one. */
static void match_regex(const struct finder *finder, struct span line) {
    struct str code = code_of(finder, line);
    if (finder->matcher->tokens.len == 0 || code.len == 0)
        return;
    struct engine *engine = finder_engine(finder, line.start);
    size_t before = finder->found->len;
    size_t index = 0;
    struct span match;
    for (size_t from = 0;
         from <= code.len && pattern_find(&finder->term->pattern, engine, code, from, &match);) {
        size_t string_end = string_around(finder, &index, line.start + match.start);
        if (string_end) {
            from = string_end - line.start;
            continue;
        }
        finder_add_in_subject(finder, before,
                              (struct span){line.start + match.start, line.start + match.end});
        if (finder->first_only)
            break;
        from = MAX(match.end, match.start + 1);
    }
}

/* Whether the lexer is in code of the language that the field is about. */
static bool is_in_language(const struct finder *finder, const struct lexer *lexer) {
    enum language_id language = section_language(lexer->section);
    if (finder->term->field == FIELD_IR)
        return language == LANGUAGE_IR;
    return finder->term->field != FIELD_MIR || language == LANGUAGE_MIR;
}

/* The commonest case needs no lines: only the tokens that hold a candidate are tested. */
static void find_single_token(struct finder *finder, struct lexer *lexer) {
    for (struct token token; finder_next_token(finder, lexer, &token);)
        if (token.kind != TOKEN_COMMENT && is_in_language(finder, lexer) &&
            token_passes(finder, &finder->term->tokens.whole, 0, &token) &&
            !str_has_char(str_at(finder->text, token.span), '\n'))
            finder_add(finder, token.span);
}

void find_code(struct finder *finder) {
    const struct token_tests *tests = &finder->term->tokens;
    struct lexer lexer = document_lexer(finder->document);
    if (tests->whole.len == 1 && tests->split.len == 0 &&
        !document_layout(finder->document)->has_other_language) {
        find_single_token(finder, &lexer);
        return;
    }
    finder->matcher->tokens.len = 0;
    for (struct span line = {0, 0}; finder_next_line(finder, &line);) {
        lex_line(&lexer, line, &finder->matcher->tokens);
        if (!is_in_language(finder, &lexer))
            continue;
        struct span content = line_content(finder->text, line);
        if (finder->term->kind == VALUE_REGEX)
            match_regex(finder, content);
        else if (lexer.splits_words && tests->split.len > 0)
            match_tokens(finder, &tests->split, content, false);
        else
            match_tokens(finder, &tests->whole, content, section_has_syntax(lexer.section));
    }
}
