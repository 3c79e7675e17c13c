#include "llgrep/lang/lexeme.h"

#include "llgrep/lang/lexer.h"

#include <limits.h>

const struct lexeme no_lexeme = {.text = {"", 0}, .name = {"", 0}, .kind = TOKEN_COMMENT};

void lexeme_unescape(struct lexeme *lexeme, struct arena *arena) {
    if (!str_has_char(lexeme->name, '\\'))
        return;
    struct buf decoded = {0};
    name_unescape(&decoded, lexeme->name);
    lexeme->name = (struct str){arena_copy(arena, decoded.ptr, decoded.len, 1), decoded.len};
    buf_free(&decoded);
}

static void set_name(struct lexeme *lexeme, struct str text, const struct token *token,
                     struct arena *arena) {
    const struct name *name = &token->name;
    lexeme->sigil = (char)(token->kind == TOKEN_NAME ? name->sigil : '\0');
    lexeme->numbered = name->form == FORM_NUMBER;
    lexeme->name_kind = name->kind;
    lexeme->name = str_at(text, name->text);
    if (name->form == FORM_ESCAPED)
        lexeme_unescape(lexeme, arena);
}

/* A third of the tokens of IR are commas and brackets, which need no call of the lexer. */
static inline bool next_token(struct lexer *lexer, struct token *token) {
    static const bool is_punctuation[UCHAR_MAX + 1] = {
        [','] = true, ['='] = true, ['*'] = true, ['('] = true, [')'] = true, ['['] = true,
        [']'] = true, ['{'] = true, ['}'] = true, ['<'] = true, ['>'] = true};
    size_t start = lexer->pos = str_skip(lexer->text, lexer->pos, CHAR_SPACE);
    if (start == lexer->text.len)
        return false;
    token->span.start = start;
    if (is_punctuation[(unsigned char)lexer->text.ptr[start]] &&
        lexer->section->lexicon == LEXICON_IR)
        token_set(token, TOKEN_PUNCTUATION, start + 1);
    else
        lexer->lex(lexer, token);
    assert(token->span.end > start);
    lexer->pos = token->span.end;
    return true;
}

void lexemes_read(lexeme_vec *out, struct str text, struct span span, enum lexicon lexicon,
                  struct arena *arena) {
    assert(span.start <= span.end && span.end <= text.len);
    struct section section = {.span = span, .lexicon = lexicon};
    struct lexer lexer = lexer_start(text, &section, 1);
    VEC(size_t) open = {0}; /* These brackets have no partner yet. */
    for (struct token token; next_token(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        VEC_PUSH(out, (struct lexeme){
                          .text = str_at(text, token.span), .name = {"", 0}, .kind = token.kind});
        struct lexeme *lexeme = VEC_LAST(out);
        if (token.kind == TOKEN_NAME || token.kind == TOKEN_LABEL)
            set_name(lexeme, text, &token, arena);
        if (token.kind != TOKEN_PUNCTUATION)
            continue;
        lexeme->punctuation = text.ptr[token.span.start];
        if (lexeme_opens_bracket(lexeme)) {
            VEC_PUSH(&open, out->len - 1);
        } else if (lexeme_closes_bracket(lexeme) && open.len > 0) {
            size_t partner = open.items[--open.len];
            assert(out->len - partner <= UINT32_MAX);
            out->items[partner].group_length = (uint32_t)(out->len - partner);
        }
    }
    free(open.items);
}

struct str lexemes_text(struct lexemes run) {
    assert(run.first < run.end);
    struct str last = run.end[-1].text;
    return (struct str){run.first->text.ptr, (size_t)(last.ptr - run.first->text.ptr) + last.len};
}

bool lexeme_opens_line(const struct lexeme *lexeme) {
    const char *gap = lexeme[-1].text.ptr + lexeme[-1].text.len;
    return str_has_char((struct str){gap, (size_t)(lexeme->text.ptr - gap)}, '\n');
}

struct lexemes lexemes_copy(struct arena *arena, struct lexemes run) {
    const struct lexeme *first = arena_copy(arena, run.first, lexemes_count(run), sizeof *first);
    return (struct lexemes){first, first + lexemes_count(run)};
}

struct lexemes lexemes_inside(struct lexemes group) {
    assert(lexemes_count(group) >= 2);
    return (struct lexemes){group.first + 1, group.end - 1};
}

bool lexemes_take_item(struct lexemes *rest, struct lexemes *item) {
    size_t count = lexemes_count(*rest);
    size_t len = 0;
    while (len < count && rest->first[len].punctuation != ',') {
        size_t step = lexeme_opens_bracket(&rest->first[len])
                          ? lexemes_group_length(lexemes_from(*rest, len))
                          : 1;
        len = step > 0 ? len + step : count;
    }
    *item = lexemes_take(rest, len);
    lexemes_skip(rest, ',');
    return count > 0;
}

bool lexeme_equal(const struct lexeme *a, const struct lexeme *b) {
    if (a->kind != TOKEN_NAME || b->kind != TOKEN_NAME)
        return str_equal(a->text, b->text);
    return a->sigil == b->sigil && a->numbered == b->numbered && a->name_kind == b->name_kind &&
           str_equal(a->name, b->name);
}

bool lexemes_equal(struct lexemes a, struct lexemes b) {
    if (lexemes_count(a) != lexemes_count(b))
        return false;
    for (size_t i = 0; i < lexemes_count(a); i++)
        if (!lexeme_equal(&a.first[i], &b.first[i]))
            return false;
    return true;
}
