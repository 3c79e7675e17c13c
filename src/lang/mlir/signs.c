#include "llgrep/lang/mlir/signs.h"

/* These bare words are operations of upstream MLIR, and never continue the operation before
 * them. */
#define BARE_OPERATIONS "return module call call_indirect func unrealized_conversion_cast"

/* These words may continue an operation, even on a line that is not indented. */
#define CONTINUING_WORDS                                                                           \
    "else do attributes to into from case default ins outs step iter_args in at with as loc"

/* An operation whose name ends in one of these words ends a region, and needs no operand. */
#define TERMINATORS "return yield terminator output end unreachable continue break"

static bool is_among(const struct mlir_statement *statement, const struct mlir_token *token,
                     const char *words) {
    return token->kind == MLIR_WORD && str_is_among(mlir_token_text(statement->text, token), words);
}

static enum mlir_bracket bracket_of(char kind) {
    if (kind == '(' || kind == ')')
        return BRACKET_ROUND;
    if (kind == '[' || kind == ']')
        return BRACKET_SQUARE;
    return kind == '{' || kind == '}' ? BRACKET_CURLY : BRACKET_ANGLE;
}

void mlir_statement_take(struct mlir_statement *statement, const struct mlir_token *token) {
    switch (token->kind) {
    case '(':
    case '[':
    case '{':
    case '<':
        if (token->kind == '(' && statement->open[BRACKET_ROUND] == 0)
            statement->parenthesis = token;
        statement->open[bracket_of(token->kind)]++;
        statement->depth++;
        break;
    case ')':
    case ']':
    case '}':
    case '>':
        if (statement->open[bracket_of(token->kind)] > 0) {
            statement->open[bracket_of(token->kind)]--;
            statement->depth--;
        }
        break;
    case ':':
        statement->has_colon |= statement->depth == 0;
        break;
    case '%':
        statement->has_value = true;
        break;
    case '@':
        statement->has_symbol |= statement->depth == 0;
        break;
    default:
        break;
    }
}

static bool is_generic_name(const struct mlir_token *token) {
    return token->kind == MLIR_STRING && token[1].kind == '(';
}

/* head = [ result { "," result } "=" ] ( word | string "(" ); result = value [ ":" number ] */
const struct mlir_token *mlir_operation_name(const struct mlir_token *first) {
    const struct mlir_token *at = first;
    for (bool has_more = at->kind == '%'; has_more; at++) {
        if (at->kind != '%')
            return NULL;
        at += at[1].kind == ':' && at[2].kind == MLIR_NUMBER ? 3 : 1;
        has_more = at->kind == ',';
        if (!has_more && at->kind != '=')
            return NULL;
    }
    return at->kind == MLIR_WORD || at->kind == MLIR_DOTTED || is_generic_name(at) ? at : NULL;
}

static size_t indentation(struct str text, const struct mlir_token *token) {
    return token->start - str_skip_back(text, token->start, CHAR_BLANK);
}

/* Whether the token opens a line that is indented no further than the statement. A line that
 * continues a statement is nearly always indented further. */
static bool is_outdented(const struct mlir_statement *statement, const struct mlir_token *token) {
    return token->opens_line &&
           (!statement->first->opens_line ||
            indentation(statement->text, token) <= indentation(statement->text, statement->first));
}

/* Whether the name is written in full, with its dialect. */
static bool is_full_name(const struct mlir_statement *statement, const struct mlir_token *name) {
    if (name->kind != MLIR_STRING)
        return name->kind == MLIR_DOTTED;
    struct str content = str_at(statement->text, mlir_token_content(statement->text, name));
    return str_all(content, CHAR_NAME) &&
           (str_has_char(content, '.') || name[-1].kind == '=' || is_outdented(statement, name));
}

/* Whether a statement cannot end with this token. */
static bool needs_more(const struct mlir_token *token) {
    return token->kind == ',' || token->kind == '=' || token->kind == ':' ||
           token->kind == MLIR_ARROW;
}

/* Whether `name` is the name of an attribute, as in `a.b = 1`. Only upstream's `pdl.attribute = 1`
 * is an operation that looks the same. */
static bool is_key(const struct mlir_statement *statement, const struct mlir_token *name) {
    struct str text = mlir_token_text(statement->text, name);
    return name[1].kind == '=' && !str_is(text, "pdl.attribute") &&
           !(str_is(text, "attribute") && str_is(statement->dialect, "pdl"));
}

/* A bare word at the start of a line may be an operation of the default dialect, such as `return`.
 * It may also continue the operation before, as `outs(%x : f32)` does. */
static bool is_bare_operation(const struct mlir_statement *statement,
                              const struct mlir_token *word) {
    char next = word[1].kind;
    if (is_key(statement, word) || next == ',')
        return false;
    if (is_among(statement, word, BARE_OPERATIONS))
        return next != '(' || !statement->name;
    if (!is_outdented(statement, word))
        return false;
    /* In emitc, `do` is an operation, unless it continues an `scf.while`. */
    if (is_among(statement, word, CONTINUING_WORDS))
        return is_among(statement, word, "do") && str_is(statement->dialect, "emitc") &&
               !(statement->name &&
                 str_ends(mlir_token_text(statement->text, statement->name), ".while"));
    return !statement->name || statement->name->kind == MLIR_WORD || word[1].opens_line ||
           !char_in(next, "{([<:");
}

/* In broken MLIR a bracket may never be closed. The statement then ends at the next line that can
 * only be an operation. */
static bool ends_despite_brackets(const struct mlir_statement *statement,
                                  const struct mlir_token *token) {
    const struct mlir_token *name =
        token->opens_line && token[-1].kind != ',' ? mlir_operation_name(token) : NULL;
    if (!name || !(is_full_name(statement, name) || is_among(statement, name, "return")))
        return false;
    return name != token || (is_outdented(statement, token) && !char_in(name[1].kind, "=,)]>") &&
                             (name[1].kind != '}' || statement->open[BRACKET_CURLY] == 0));
}

bool mlir_statement_ends(const struct mlir_statement *statement, const struct mlir_token *token) {
    if (token->kind == MLIR_END || (token->kind == '}' && statement->open[BRACKET_CURLY] == 0))
        return true;
    if (statement->depth > 0)
        return token->opens_line && ends_despite_brackets(statement, token);
    if (statement->is_label && token[-1].kind == ':')
        return true;
    if (needs_more(token - 1))
        return token->opens_line && token->kind == '%' && ends_despite_brackets(statement, token);
    if (token->kind == '^')
        return token->opens_line && (token[1].kind == ':' || token[1].kind == '(');
    if (token->kind == '{')
        return token[1].kind == '-' && token->opens_line; /* `{-#` opens the file's resources. */
    if (mlir_defines_alias(token))
        return token->opens_line;

    const struct mlir_token *name = mlir_operation_name(token);
    if (!name)
        return false;
    if (name != token)
        return token->opens_line || is_full_name(statement, name);
    bool may_start = token->opens_line || statement->has_colon || token[-1].kind == '}';
    if (name->kind != MLIR_WORD)
        return may_start && !is_key(statement, name) && is_full_name(statement, name);
    return token->opens_line ? is_bare_operation(statement, name)
                             : may_start && is_among(statement, name, "return");
}

/* Whether the one word between two braces is an operation, as in `{ scf.yield }`. In `{
 * llvm.emit_c_interface }`, it is an attribute without a value. */
static bool is_lone_operation(const struct mlir_statement *statement,
                              const struct mlir_token *word) {
    struct str name = mlir_token_text(statement->text, word);
    if (str_is_among(str_from(name, str_skip_back(name, name.len, CHAR_WORD)), TERMINATORS))
        return word->kind == MLIR_DOTTED || statement->has_symbol ||
               (word->opens_line && statement->depth == 0);
    if (statement->depth > 0)
        return word->kind == MLIR_DOTTED && word->opens_line && word[1].opens_line &&
               statement->open[BRACKET_SQUARE] > 0;
    if (word->kind != MLIR_DOTTED && !statement->has_symbol)
        return false;
    /* An operation may be named after the one around it, as `transform.apply_patterns.x` is. */
    struct str outer = mlir_token_text(statement->text, statement->name);
    if (statement->name->kind == MLIR_DOTTED && str_peek(name, outer.len) == '.' &&
        str_equal(str_upto(name, outer.len), outer))
        return true;
    bool is_short_body = word->kind == MLIR_DOTTED && statement->has_symbol &&
                         !statement->has_colon && word[-1].end < word->start && word[2].opens_line;
    return is_short_body || (word->opens_line && word[1].opens_line);
}

bool mlir_opens_region(const struct mlir_statement *statement, const struct mlir_token *brace) {
    /* Some dialects list regions between square brackets, as the cases of a switch. */
    bool in_list = statement->open[BRACKET_SQUARE] > 0;
    if (!statement->name || statement->open[BRACKET_CURLY] + statement->open[BRACKET_ANGLE] > 0 ||
        is_among(statement, brace - 1, "attributes"))
        return false;
    if (statement->name->kind == MLIR_STRING)
        return statement->depth == 1 && (brace[-1].kind == '(' || brace[-1].kind == ',');
    const struct mlir_token *first = brace + 1;
    if (first->kind == '}')
        return statement->depth == 0 && (first->opens_line || first[1].opens_line ||
                                         first[1].kind == MLIR_WORD || first[1].kind == '}');
    if (first->kind == '^' || first->kind == MLIR_END)
        return true;
    const struct mlir_token *name = mlir_operation_name(first);
    if (!name || name != first)
        return name != NULL;
    if (name[1].kind == '}')
        return is_lone_operation(statement, name);
    if (in_list && name->kind != MLIR_DOTTED)
        return false;
    return !is_key(statement, name) && name[1].kind != ',' &&
           (name[1].kind != ':' || name->kind == MLIR_DOTTED);
}

bool mlir_may_name_symbols(struct str text, const struct mlir_token *token) {
    if (token->kind != MLIR_STRING)
        return false;
    struct str content = str_at(text, mlir_token_content(text, token));
    bool is_operation = is_generic_name(token) && str_has_char(content, '.');
    return !is_operation && !str_has_char(content, ' ') && !str_has_char(content, '@') &&
           !str_has_char(content, '%');
}

struct str mlir_dialect_of(struct str name, struct str around) {
    return str_is_among(name, "module unrealized_conversion_cast") ? str_of("builtin") : around;
}

struct str mlir_dialect_within(struct str name, struct str around) {
    /* Before `func` had a dialect, every bare name in it was of the standard one. */
    if (str_is(name, "func") && str_is(around, "builtin"))
        return str_of("std");
    struct str dialect = str_upto(name, str_find_char(name, 0, '.'));
    if (dialect.len == name.len)
        return mlir_dialect_of(name, around);
    /* Upstream's loops and conditions have no default of their own. */
    return str_is(around, "std") || str_is_among(dialect, "scf affine linalg") ? around : dialect;
}
