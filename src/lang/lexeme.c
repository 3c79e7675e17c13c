#include "llgrep/lang/lexeme.h"

#include "llgrep/lang/lexer.h"

const struct lexeme no_lexeme = {.text = {"", 0}, .name = {"", 0}, .kind = TOKEN_COMMENT};

static void set_name(struct lexeme *lexeme, struct str text, const struct token *token,
                     struct arena *arena) {
    const struct name *name = &token->name;
    lexeme->sigil = (char)(token->kind == TOKEN_NAME ? name->sigil : '\0');
    lexeme->numbered = name->form == FORM_NUMBER;
    lexeme->name_kind = name->kind;
    lexeme->name = str_at(text, name->text);
    if (name->form == FORM_ESCAPED && str_has_char(lexeme->name, '\\')) {
        struct buf scratch = {0};
        struct str decoded = name_decode(text, name, &scratch);
        lexeme->name = (struct str){arena_copy(arena, decoded.ptr, decoded.len, 1), decoded.len};
        buf_free(&scratch);
    }
}

void lexemes_read(lexeme_vec *out, struct str text, struct span span, enum lexicon lexicon,
                  struct arena *arena) {
    struct section section = {.span = span, .lexicon = lexicon};
    struct lexer lexer = lexer_start(text, &section, 1);
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        VEC_PUSH(out, (struct lexeme){
                          .text = str_at(text, token.span), .name = {"", 0}, .kind = token.kind});
        if (token.kind == TOKEN_PUNCTUATION)
            VEC_LAST(out)->punctuation = text.ptr[token.span.start];
        else if (token.kind == TOKEN_NAME || token.kind == TOKEN_LABEL)
            set_name(VEC_LAST(out), text, &token, arena);
    }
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

size_t lexemes_group_length(struct lexemes run) {
    if (!lexeme_opens_bracket(lexemes_peek(run, 0)))
        return 0;
    size_t depth = 0;
    for (const struct lexeme *at = run.first; at < run.end; at++) {
        if (lexeme_opens_bracket(at))
            depth++;
        else if (lexeme_closes_bracket(at) && --depth == 0)
            return (size_t)(at - run.first) + 1;
    }
    return 0;
}

struct lexemes lexemes_inside(struct lexemes group) {
    assert(lexemes_count(group) >= 2);
    return (struct lexemes){group.first + 1, group.end - 1};
}

bool lexemes_take_item(struct lexemes *rest, struct lexemes *item) {
    size_t count = lexemes_count(*rest);
    size_t len = 0;
    for (size_t depth = 0; len < count && (depth > 0 || rest->first[len].punctuation != ',');
         len++) {
        if (lexeme_opens_bracket(&rest->first[len]))
            depth++;
        else if (lexeme_closes_bracket(&rest->first[len]) && depth > 0)
            depth--;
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
