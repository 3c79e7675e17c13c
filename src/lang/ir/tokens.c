#include "llgrep/lang/ir/tokens.h"

#include "llgrep/base/lines.h"

size_t ir_find_on_line(struct str text, size_t offset, char c) {
    size_t end = offset;
    while (end < text.len && text.ptr[end] != c && text.ptr[end] != '\n')
        end++;
    return str_peek(text, end) == c ? end : line_content(text, (struct span){offset, end}).end;
}

/* MIR borrows IR's tokens, but keeps each to one line. */
static bool spans_lines(const struct lexer *lexer) {
    return lexer->section->lexicon == LEXICON_IR;
}

/* The inside of the string that opens at `quote`. No escape hides a quote. A string that is
 * never closed ends with its line, so that the rest of the file is still searched. */
static struct span string_inside(const struct lexer *lexer, size_t quote) {
    struct str text = lexer->text;
    size_t end = spans_lines(lexer) ? str_find_char(text, quote + 1, '"') : text.len;
    return (struct span){quote + 1, end < text.len ? end : ir_find_on_line(text, quote + 1, '"')};
}

static size_t string_end(const struct lexer *lexer, struct span inside) {
    return str_peek(lexer->text, inside.end) == '"' ? inside.end + 1 : inside.end;
}

static void lex_string(const struct lexer *lexer, struct token *token, size_t quote) {
    token_set(token, TOKEN_STRING, string_end(lexer, string_inside(lexer, quote)));
}

/* LLVM ends a comment at a lone CR too. */
void ir_lex_line_comment(struct lexer *lexer, struct token *token) {
    token_set(token, TOKEN_COMMENT, line_find_break(lexer->text, token->span.start));
}

void ir_lex_block_comment(struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    size_t end = token->span.start + 2;
    if ((spans_lines(lexer) || section_has_syntax(lexer->section)) && !lexer->no_comment_closes) {
        size_t close = str_find(text, end, "*/");
        lexer->no_comment_closes = close == text.len;
        end = close < text.len ? close : end;
    }
    while (str_peek(text, end = ir_find_on_line(text, end, '*')) == '*') {
        if (str_peek(text, ++end) == '/') {
            end++;
            break;
        }
    }
    token_set(token, TOKEN_COMMENT, end);
}

void ir_set_name(const struct lexer *lexer, struct token *token, struct span text, size_t end,
                 enum name_form form) {
    while (form == FORM_NUMBER && text.end - text.start > 1 && lexer->text.ptr[text.start] == '0')
        text.start++;
    token_set(token, TOKEN_NAME, end);
    token->name = (struct name){
        .span = {token->span.start, end},
        .text = text,
        .form = form,
        .sigil = lexer->text.ptr[token->span.start],
    };
}

static bool lex_number(const struct lexer *lexer, struct token *token, size_t offset) {
    size_t end = str_skip(lexer->text, offset, CHAR_DIGIT);
    if (end > offset)
        ir_set_name(lexer, token, (struct span){offset, end}, end, FORM_NUMBER);
    return end > offset;
}

bool ir_lex_name(const struct lexer *lexer, struct token *token, size_t offset) {
    char first = str_peek(lexer->text, offset);
    if (char_is(first, CHAR_DIGIT))
        return lex_number(lexer, token, offset);
    if (char_is(first, CHAR_NAME)) {
        size_t end = skip_name(lexer->text, offset + 1);
        ir_set_name(lexer, token, (struct span){offset, end}, end, FORM_BARE);
        return true;
    }
    if (first == '"') {
        struct span inside = string_inside(lexer, offset);
        ir_set_name(lexer, token, inside, string_end(lexer, inside), FORM_ESCAPED);
    }
    return first == '"';
}

/* `!0`, `! 0`, `!"string"`, or `!name`, in which escapes work without quotes. */
static bool lex_metadata(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    size_t start = token->span.start + 1;
    if (lex_number(lexer, token, str_skip(text, start, CHAR_BLANK)))
        return true;
    if (str_peek(text, start) == '"') {
        lex_string(lexer, token, start);
        return true;
    }
    enum name_form form = FORM_BARE;
    size_t end = skip_name(text, start);
    for (; str_peek(text, end) == '\\'; end = str_skip(text, end + 1, CHAR_NAME))
        form = FORM_ESCAPED;
    if (end > start)
        ir_set_name(lexer, token, (struct span){start, end}, end, form);
    return end > start;
}

/* `#0`, or a debug record such as `#dbg_value`, which is a keyword. */
static bool lex_hash(const struct lexer *lexer, struct token *token) {
    size_t start = token->span.start + 1;
    if (lex_number(lexer, token, start))
        return true;
    token_set(token, TOKEN_WORD, str_skip(lexer->text, start, CHAR_NAME));
    return token->span.end > start;
}

static bool is_label_end(const struct lexer *lexer, size_t end) {
    return str_peek(lexer->text, end) == ':' &&
           (lexer->section->lexicon == LEXICON_IR || lexer->section->lexicon == LEXICON_IR_LINES);
}

static void set_label(const struct lexer *lexer, struct token *token, struct span text, size_t end,
                      enum name_form form) {
    ir_set_name(lexer, token, text, end, form);
    token->kind = TOKEN_LABEL;
    token->name.sigil = '%';
}

static void lex_quoted(const struct lexer *lexer, struct token *token) {
    struct span inside = string_inside(lexer, token->span.start);
    size_t end = string_end(lexer, inside);
    if (is_label_end(lexer, end))
        set_label(lexer, token, inside, end, FORM_ESCAPED);
    else
        token_set(token, TOKEN_STRING, end);
}

/* Whether `word` starts like `0x1.8p1` or `-0x1.8p1`. */
static bool is_hex_float(struct str word) {
    str_take(&word, "-");
    return str_take(&word, "0x") && str_peek(word, str_skip(word, 0, CHAR_HEX)) == '.' &&
           (str_has_char(word, 'p') || str_has_char(word, 'P'));
}

/* Whether the `+` at `plus` is the sign of an exponent, as in 1.0e+00 and 0x1.8p+1. */
static bool is_exponent_sign(struct str text, size_t start, size_t plus) {
    size_t first_digit = text.ptr[start] == '-' ? start + 1 : start;
    char letter = is_hex_float(str_slice(text, start, plus)) ? 'p' : 'e';
    return char_lower(text.ptr[plus - 1]) == letter &&
           char_is(str_peek(text, plus + 1), CHAR_DIGIT) &&
           char_is(text.ptr[first_digit], CHAR_DIGIT);
}

/* number = hex-float | "0x" { word-character } | [ "-" ] digits [ "." [ digits ] ] [ exponent ] */
static size_t number_end(struct str word) {
    if (word.len > strlen("0x1.") && is_hex_float(word))
        return word.len;
    if (str_starts(word, "0x"))
        return str_skip(word, 0, CHAR_WORD);
    size_t end = str_skip(word, 1, CHAR_DIGIT);
    if (str_peek(word, end) == '.')
        end = str_skip(word, end + 1, CHAR_DIGIT);
    size_t exponent = str_peek(word, end + 1) == '-' ? end + 2 : end + 1;
    if (char_lower(str_peek(word, end)) == 'e' && char_is(str_peek(word, exponent), CHAR_DIGIT))
        end = str_skip(word, exponent, CHAR_DIGIT);
    return end;
}

static bool starts_negative_number(struct str text) {
    return str_peek(text, 0) == '-' && char_is(str_peek(text, 1), CHAR_DIGIT);
}

/* LLVM needs no blank after a number, an integer type or a keyword: `[4x i8]`, `i32-1`, `cc10`.
 * Gives the length of the first token of `word`, a run of name characters of which the first
 * `keyword_len` are word characters. What LLVM could not read on from, such as `undef.x`, stays
 * one token. */
static size_t first_token_length(struct str word, size_t keyword_len) {
    size_t len = keyword_len;
    if (char_is(word.ptr[0], CHAR_DIGIT) || starts_negative_number(word))
        len = number_end(word);
    else if (word.ptr[0] == 'i' && char_is(str_peek(word, 1), CHAR_DIGIT))
        len = str_skip(word, 1, CHAR_DIGIT);
    else if (str_starts(word, "cc") && str_all(str_from(word, 2), CHAR_DIGIT))
        return 2;
    if (len == word.len || len == 0)
        return word.len;
    struct str rest = str_from(word, len);
    bool goes_on =
        char_is(rest.ptr[0], CHAR_LETTER) || starts_negative_number(rest) || str_is(rest, "...");
    return goes_on ? len : word.len;
}

__attribute__((noinline)) static void lex_keyword_or_number(const struct lexer *lexer,
                                                            struct token *token, struct span word,
                                                            size_t keyword_end) {
    struct str text = lexer->text;
    size_t end = word.end;
    if (lexer->splits_words)
        end = word.start + first_token_length(str_at(text, word), keyword_end - word.start);
    /* The `e` of `1.0e+00` looks like the start of another token. */
    if (str_peek(text, word.end) == '+' && end + 1 >= word.end &&
        is_exponent_sign(text, word.start, word.end))
        end = str_skip(text, word.end + 1, CHAR_DIGIT);
    token_set(token, TOKEN_WORD, end);
}

/* What starts with a name character: a word, a label, `$comdat` or `c"string"`. */
static void lex_word(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    size_t keyword_end = str_skip(text, token->span.start, CHAR_WORD);
    struct span word = {token->span.start, str_skip(text, keyword_end, CHAR_NAME)};
    char first = text.ptr[word.start];
    char next = str_peek(text, word.end);
    if (keyword_end == word.end && next == ' ' && !char_is(text.ptr[word.end - 1], CHAR_DIGIT) &&
        char_is(first, CHAR_LETTER) && !char_is(str_peek(text, word.start + 1), CHAR_DIGIT)) {
        token_set(token, TOKEN_WORD, word.end); /* most words are such plain keywords */
    } else if (is_label_end(lexer, word.end)) {
        bool numbered = str_all(str_at(text, word), CHAR_DIGIT);
        set_label(lexer, token, word, word.end, numbered ? FORM_NUMBER : FORM_BARE);
    } else if (next == '"' && first == 'c' && word.end == word.start + 1) {
        lex_string(lexer, token, word.end);
    } else if (first != '$' || char_is(str_peek(text, word.start + 1), CHAR_DIGIT) ||
               !ir_lex_name(lexer, token, word.start + 1)) {
        lex_keyword_or_number(lexer, token, word, keyword_end);
    }
}

/* Returns false if the first byte is mere punctuation. */
static bool lex_special(struct lexer *lexer, struct token *token) {
    size_t start = token->span.start;
    switch (lexer->text.ptr[start]) {
    case '%':
    case '@':
        return ir_lex_name(lexer, token, start + 1);
    case '!':
        return lex_metadata(lexer, token);
    case '#':
        return lex_hash(lexer, token);
    case '^':
        return lex_number(lexer, token, start + 1);
    case '"':
        lex_quoted(lexer, token);
        return true;
    case ';':
        ir_lex_line_comment(lexer, token);
        return true;
    case '/':
        if (str_peek(lexer->text, start + 1) != '*')
            return false;
        ir_lex_block_comment(lexer, token);
        return true;
    default:
        return false;
    }
}

void ir_lex(struct lexer *lexer, struct token *token) {
    if (char_is(lexer->text.ptr[token->span.start], CHAR_NAME))
        lex_word(lexer, token);
    else if (!lex_special(lexer, token))
        token_set(token, TOKEN_PUNCTUATION, token->span.start + 1);
}
