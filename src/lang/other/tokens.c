#include "llgrep/lang/other/tokens.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/tokens.h"

/* The marker that `text` starts with, or 0. */
static unsigned marker_at(struct str text) {
    switch (str_peek(text, 0)) {
    case '/':
        if (str_starts(text, "//"))
            return SYNTAX_SLASHES;
        return str_starts(text, "/*") ? SYNTAX_BLOCKS : 0;
    case '#':
        return SYNTAX_HASH;
    case ';':
        return SYNTAX_SEMICOLON;
    case '@':
        return SYNTAX_AT;
    case '!':
        return SYNTAX_BANG;
    default:
        return 0;
    }
}

enum syntax syntax_of_lead(struct str lead) {
    lead = str_trim(lead);
    if (str_starts(lead, "*"))
        return SYNTAX_BLOCKS;
    for (; lead.len > 0; lead = str_from(lead, 1))
        if (marker_at(lead))
            return marker_at(lead);
    return SYNTAX_BARE;
}

/* Whether a word like `RUN:` or `x86-NEXT:` starts at `start`. */
static bool starts_like_directive(struct str text, size_t start) {
    size_t end = str_skip(text, start, CHAR_PREFIX);
    size_t last_part = str_skip_back(text, end, CHAR_WORD);
    struct str part = str_slice(text, MAX(start, last_part), end);
    bool has_colon = str_peek(text, end) == ':' || str_starts(str_from(text, end), "{LITERAL}:");
    return has_colon && char_is(str_peek(text, start), CHAR_LETTER) && !str_has_lower_case(part);
}

/* Whether a marker within a line opens a comment. It must stand apart, because `#`, `@` and `!`
 * have other uses: `#1`, `f@PLT`, `a != b`. */
static bool stands_apart(struct str text, size_t start) {
    char next = str_peek(text, start + 1);
    return char_is(text.ptr[start - 1], CHAR_BLANK) &&
           (char_is(next, CHAR_SPACE) || next == text.ptr[start] ||
            starts_like_directive(text, start + 1));
}

static bool opens_line_comment(const struct lexer *lexer, size_t start, unsigned marker) {
    unsigned syntax = lexer->section->syntax;
    if (marker & syntax & (SYNTAX_SLASHES | SYNTAX_SEMICOLON))
        return true;
    if (!marker && !(syntax & SYNTAX_BARE))
        return false;
    if (!line_opens_at(lexer->text, start))
        return marker & syntax && stands_apart(lexer->text, start);
    if (!marker)
        return starts_like_directive(lexer->text, start);
    return marker & syntax || syntax & SYNTAX_ASSEMBLY ||
           (marker == SYNTAX_HASH && syntax & SYNTAX_BARE);
}

/* The end of the string or the character literal that opens at `start`, or 0 if the quote is not
 * closed on its line. */
static size_t literal_end(struct str text, size_t start) {
    char quote = text.ptr[start];
    size_t limit = quote == '"' ? text.len : MIN(text.len, start + strlen("'\\n'"));
    for (size_t i = start + 1; i < limit && text.ptr[i] != '\n'; i++) {
        if (text.ptr[i] == quote)
            return i + 1;
        if (text.ptr[i] == '\\' && str_peek(text, i + 1) != '\n')
            i++;
    }
    return 0;
}

static size_t word_end(const struct lexer *lexer, size_t start) {
    size_t end = str_skip(lexer->text, start, CHAR_WORD);
    while (lexer->section->syntax & SYNTAX_DOTTED_WORDS && str_peek(lexer->text, end) == '.' &&
           char_is(str_peek(lexer->text, end + 1), CHAR_WORD))
        end = str_skip(lexer->text, end + 1, CHAR_WORD);
    return end;
}

/* Lexes `%x`, `@f`, `^bb0`, `#map`, `!type` or `$reg`. Returns false for anything else. */
static bool lex_name(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    size_t start = token->span.start + 1;
    char sigil = text.ptr[start - 1];
    if (!char_in(sigil, "%@^#!$"))
        return false;
    if (str_peek(text, start) == '"')
        return char_in(sigil, "%@") && ir_lex_name(lexer, token, start);
    /* In C, these are operators; and only MLIR's names may have a `-`. */
    if (!(lexer->section->syntax & SYNTAX_DOTTED_WORDS) && char_in(sigil, "%^!"))
        return false;
    size_t end = word_end(lexer, start);
    if (sigil == '%' && end > start && !(lexer->section->syntax & SYNTAX_ASSEMBLY))
        end = str_skip(text, end, CHAR_NAME);
    struct span name = {start, end};
    if (end > start)
        ir_set_name(lexer, token, name, end,
                    str_all(str_at(text, name), CHAR_DIGIT) ? FORM_NUMBER : FORM_BARE);
    return end > start;
}

void other_lex(struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    size_t start = token->span.start;
    unsigned marker = marker_at(str_from(text, start));
    size_t end;
    if (marker & lexer->section->syntax & SYNTAX_BLOCKS)
        ir_lex_block_comment(lexer, token);
    else if (marker != SYNTAX_BLOCKS && opens_line_comment(lexer, start, marker))
        ir_lex_line_comment(lexer, token);
    else if (char_in(text.ptr[start], "\"'") && (end = literal_end(text, start)) > 0)
        token_set(token, TOKEN_STRING, end);
    else if ((end = word_end(lexer, start)) > start)
        token_set(token, TOKEN_WORD, end);
    else if (!lex_name(lexer, token))
        token_set(token, TOKEN_PUNCTUATION, start + 1);
}
