#include "llgrep/lang/mir.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir.h"

/* Lets the token take in a dotted tail. Its name stays what it was. */
static void finish(const struct lexer *lexer, struct token *token, enum name_kind kind) {
    token->name.kind = kind;
    token->span.end = name_compound(lexer->text, &token->name).end;
}

/* `bb.1`, `stack.0` and the like, at `offset`. */
static bool lex_numbered(const struct lexer *lexer, struct token *token, size_t offset,
                         enum name_kind kind) {
    struct str rest = str_from(lexer->text, offset);
    if (!str_take(&rest, name_stem(kind)) || !char_is(str_peek(rest, 0), CHAR_DIGIT))
        return false;
    size_t end = lexer->text.len - rest.len + str_skip(rest, 0, CHAR_DIGIT);
    ir_set_name(lexer, token, (struct span){offset, end}, end, FORM_BARE);
    token->name.sigil = '%';
    finish(lexer, token, kind);
    return true;
}

/* What starts with `%`, a word and a dot, and is no register with a subregister. */
static bool lex_dotted(const struct lexer *lexer, struct token *token) {
    size_t offset = token->span.start + 1;
    struct str rest = str_from(lexer->text, offset);
    if (str_take(&rest, "ir.") || str_take(&rest, "ir-block.")) {
        bool named = ir_lex_name(lexer, token, lexer->text.len - rest.len);
        token->name.kind = NAME_IR_LOCAL;
        return named;
    }
    if (str_starts(rest, "subreg."))
        return ir_lex_name(lexer, token, offset);
    for (enum name_kind kind = NAME_BLOCK; kind <= NAME_JUMP_TABLE; kind++)
        if (lex_numbered(lexer, token, offset, kind))
            return true;
    return false;
}

/* What starts with `%` or `$`. A dot ends the name of a register. */
static bool lex_register(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    char sigil = text.ptr[token->span.start];
    struct span name = {token->span.start + 1, token->span.start + 1};
    bool numbered = char_is(str_peek(text, name.start), CHAR_DIGIT) && sigil == '%';
    while (char_is(str_peek(text, name.end), numbered ? CHAR_DIGIT : CHAR_NAME) &&
           text.ptr[name.end] != '.')
        name.end++;
    if (name.end == name.start)
        return false;
    if (sigil == '%' && str_peek(text, name.end) == '.' && lex_dotted(lexer, token))
        return true;
    ir_set_name(lexer, token, name, name.end, numbered ? FORM_NUMBER : FORM_BARE);
    finish(lexer, token, NAME_REGISTER);
    return true;
}

static void lex_operand(struct lexer *lexer, struct token *token) {
    char first = lexer->text.ptr[token->span.start];
    if ((first == '%' || first == '$') && lex_register(lexer, token))
        return;
    if (first == '&' && ir_lex_name(lexer, token, token->span.start + 1))
        return;
    ir_lex(lexer, token);
}

/* An opening quote, whose partner is looked for on the same line, or that partner. */
static void lex_quote(struct lexer *lexer, struct token *token) {
    size_t start = token->span.start;
    char quote = lexer->text.ptr[start];
    if (start >= lexer->quote_end) {
        size_t close = ir_find_on_line(lexer->text, start + 1, quote);
        lexer->quote_end = str_peek(lexer->text, close) == quote ? close + 1 : 0;
    }
    token_set(token, TOKEN_PUNCTUATION, start + 1);
}

void mir_lex_body(struct lexer *lexer, struct token *token) {
    size_t start = token->span.start;
    char first = lexer->text.ptr[start];
    if (first == '`')
        lex_quote(lexer, token);
    else if (start < lexer->quote_end)
        ir_lex(lexer, token);
    else if (first == '#' && line_opens_at(lexer->text, start))
        ir_lex_line_comment(lexer, token);
    else if (first == 'b' && line_opens_at(lexer->text, start) &&
             lex_numbered(lexer, token, start, NAME_BLOCK))
        token->name.role = ROLE_DEFINITION;
    else
        lex_operand(lexer, token);
}

size_t mir_value_start(struct str text, size_t key_end) {
    size_t colon = str_skip(text, key_end + char_in(str_peek(text, key_end), "'\""), CHAR_BLANK);
    return str_peek(text, colon) == ':' ? str_skip(text, colon + 1, CHAR_BLANK) : 0;
}

/* Notes where the value starts, if `word` is a key whose value names something. */
static void watch_key(struct lexer *lexer, struct span word) {
    struct str key = str_at(lexer->text, word);
    bool names = str_is(key, "name") && (lexer->section->dialect == DIALECT_FUNCTION_NAME ||
                                         lexer->section->slots == NAME_STACK);
    bool numbers = str_is(key, "id") && lexer->section->dialect == DIALECT_SLOTS;
    if (names || numbers) {
        lexer->value_start = mir_value_start(lexer->text, word.end);
        lexer->value_is_id = numbers;
    }
}

/* The value that `watch_key` noted. Fails if it is empty. */
static bool lex_value(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    struct span value = {token->span.start, token->span.start};
    char quote = text.ptr[value.start];
    bool quoted = char_in(quote, "'\"");
    bool of_function = lexer->section->dialect == DIALECT_FUNCTION_NAME;
    if (quoted)
        value.end = ir_find_on_line(text, ++value.start, quote);
    while (!quoted && !char_is(str_peek(text, value.end), CHAR_SPACE) &&
           (of_function || !char_in(text.ptr[value.end], ",}]")))
        value.end++;
    if (value.end == value.start || quote == '#')
        return false;

    size_t end = value.end + (quoted && str_peek(text, value.end) == quote);
    ir_set_name(lexer, token, value, end, quote == '"' ? FORM_ESCAPED : FORM_BARE);
    struct name *name = &token->name;
    name->sigil = of_function ? '@' : '%';
    if (of_function) {
        name->role = ROLE_DEFINITION;
    } else if (lexer->value_is_id) {
        name->role = ROLE_DEFINITION;
        name->form = FORM_SLOT_ID;
        name->kind = lexer->section->slots;
        return str_all(str_at(text, value), CHAR_DIGIT);
    } else {
        name->kind = NAME_IR_LOCAL;
    }
    return true;
}

static bool opens_yaml_comment(const struct lexer *lexer, size_t start) {
    char first = lexer->text.ptr[start];
    if (first == '#')
        return start >= lexer->quote_end &&
               (start == 0 || char_is(lexer->text.ptr[start - 1], CHAR_SPACE));
    return first == ';' && line_opens_at(lexer->text, start); /* no YAML, but meant as one */
}

void mir_lex_yaml(struct lexer *lexer, struct token *token) {
    size_t start = token->span.start;
    char first = lexer->text.ptr[start];
    if (start > 0 && start == lexer->value_start && lex_value(lexer, token))
        return;
    if (opens_yaml_comment(lexer, start)) {
        ir_lex_line_comment(lexer, token);
    } else if (first == '\'' || (first == '"' && start + 1 >= lexer->quote_end)) {
        lex_quote(lexer, token);
    } else if (first == ';' || first == '/') {
        token_set(token, TOKEN_PUNCTUATION, start + 1);
    } else {
        lex_operand(lexer, token);
        if (token->kind == TOKEN_WORD)
            watch_key(lexer, token->span);
    }
}
