#include "llgrep/lang/mir/tokens.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/tokens.h"
#include "llgrep/lang/mir/yaml.h"

/* Extends the token over a tail such as the `.sub0` of `%x.sub0`. Its name stays the same. */
static void take_tail(const struct lexer *lexer, struct token *token, enum name_kind kind) {
    token->name.kind = kind;
    token->span.end = name_compound(lexer->text, &token->name).end;
}

/* Lexes `bb.1`, `stack.0` or the like, if that stands at `offset`. */
static bool lex_numbered(const struct lexer *lexer, struct token *token, size_t offset,
                         enum name_kind kind) {
    struct str rest = str_from(lexer->text, offset);
    if (!str_take(&rest, name_kinds[kind].stem) || !char_is(str_peek(rest, 0), CHAR_DIGIT))
        return false;
    size_t end = lexer->text.len - rest.len + str_skip(rest, 0, CHAR_DIGIT);
    ir_set_name(lexer, token, (struct span){offset, end}, end, FORM_BARE);
    token->name.sigil = '%';
    take_tail(lexer, token, kind);
    return true;
}

/* Lexes `%ir.x`, `%stack.0` or the like. Returns false for a register with a subregister. */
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
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (name_kinds[kind].stem && lex_numbered(lexer, token, offset, kind))
            return true;
    return false;
}

/* Lexes a token that starts with `%` or `$`. A dot ends the name of a register. */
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
    take_tail(lexer, token, NAME_REGISTER);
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

/* Lexes a quote. For an opening one, this notes where its partner stands on the same line. */
static void lex_quote(struct lexer *lexer, struct token *token) {
    size_t start = token->span.start;
    char quote = lexer->text.ptr[start];
    if (start >= lexer->quote_end) {
        size_t close = ir_find_on_line(lexer->text, start + 1, quote);
        lexer->quote_end = str_peek(lexer->text, close) == quote ? close + 1 : 0;
    }
    token_set(token, TOKEN_PUNCTUATION, start + 1);
}

/* In a log, a line may start with a slot index such as `16B`, and a tab. This returns the end of
 * that index, or 0 if there is none. */
static size_t slot_index_end(struct str text, size_t start) {
    size_t end = str_skip(text, start, CHAR_DIGIT);
    return end > start && str_starts(str_from(text, end), "B\t") &&
                   (start == 0 || text.ptr[start - 1] == '\n')
               ? end + 1
               : 0;
}

static bool opens_statement(struct str text, size_t start) {
    if (!str_ends(str_upto(text, start), "B\t"))
        return line_opens_at(text, start);
    return slot_index_end(text, str_skip_back(text, start - strlen("B\t"), CHAR_DIGIT)) > 0;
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
    else if (char_is(first, CHAR_DIGIT) && slot_index_end(lexer->text, start) > 0)
        token_set(token, TOKEN_COMMENT, slot_index_end(lexer->text, start));
    else if (first == 'b' && opens_statement(lexer->text, start) &&
             lex_numbered(lexer, token, start, NAME_BLOCK))
        token->name.role = ROLE_DEFINITION;
    else
        lex_operand(lexer, token);
}

/* Notes where the value starts, if `word` is a key whose value names something. */
static void watch_key(struct lexer *lexer, struct span word) {
    struct str key = str_at(lexer->text, word);
    bool names = str_is(key, "name") && (lexer->section->lexicon == LEXICON_FUNCTION_NAME ||
                                         lexer->section->slots == NAME_STACK);
    bool numbers = str_is(key, "id") && lexer->section->lexicon == LEXICON_SLOTS;
    if (names || numbers) {
        lexer->value_start = yaml_value_start(lexer->text, word.end);
        lexer->value_is_id = numbers;
    }
}

static enum name_form form_of_scalar(char first) {
    if (first == '"')
        return FORM_YAML_DOUBLE;
    return first == '\'' ? FORM_YAML_SINGLE : FORM_BARE;
}

/* Lexes the value that `watch_key` noted. Returns false if that names nothing. */
static bool lex_value(const struct lexer *lexer, struct token *token) {
    struct str text = lexer->text;
    char first = text.ptr[token->span.start];
    bool of_function = lexer->section->lexicon == LEXICON_FUNCTION_NAME;
    struct span value = yaml_scalar(text, token->span.start, !of_function);
    if (value.end == value.start)
        return false;

    enum name_form form = form_of_scalar(first);
    bool has_closing_quote = form != FORM_BARE && str_peek(text, value.end) == first;
    ir_set_name(lexer, token, value, has_closing_quote ? value.end + 1 : value.end, form);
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
    /* A line that starts with `;` is not valid YAML, but it is meant as a comment. */
    return first == ';' && line_opens_at(lexer->text, start);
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
