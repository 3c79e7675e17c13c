/* Checks often show the brace that opens a region, and not the one that closes it. Nothing then
 * says where the region ends, so all the regions under that label are taken to be empty. */
#include "llgrep/lang/expected/mend.h"

#include "llgrep/lang/mlir/signs.h"

static bool is_loose(const struct mender *mender, const struct mlir_token *token) {
    const struct draft *draft = &mender->draft;
    return token->kind == '%' && draft_stretch_at(draft, draft->text.ptr + token->start)->is_loose;
}

static struct str text_of(const struct mender *mender, const struct mlir_token *token) {
    return mlir_token_text(buf_str(&mender->draft.text), token);
}

static bool closes_region(struct str pattern) {
    return str_starts(pattern, "}");
}

/* Whether the line is the header of a function or the like, whose end checks seldom show. */
static bool is_header(struct str line) {
    size_t at = str_find_char(line, 0, '@');
    return at < line.len && !str_has_char(str_upto(line, at), '%') &&
           !str_has_char(str_upto(line, at), '=');
}

void mend_mlir_start(struct mender *mender, const struct live_directive *directives, size_t count) {
    size_t open = 0;
    bool in_header = false;
    for (size_t i = 0; i < count; i++) {
        struct str pattern = str_trim(str_at(mender->draft.test, directives[i].pattern));
        if (directives[i].kind == DIRECTIVE_NOT)
            continue;
        if (directives[i].kind != DIRECTIVE_SAME)
            in_header = i == 0 && is_header(pattern);
        open -= closes_region(pattern) && open > 0;
        open += str_ends(pattern, "{") && !in_header;
    }
    mender->keeps_regions = open == 0;
    mender->depth = 0;
}

/* A loose name is a value where a list of values has one. Anywhere else it is a word. */
static void settle_loose_names(struct mender *mender, const struct mlir_token *token) {
    bool has_name = false;
    bool in_types = false;
    for (size_t depth = 0; token->kind != MLIR_END; token++) {
        char before = token[-1].kind;
        depth += char_in(token->kind, "([{<");
        depth -= depth > 0 && char_in(token->kind, ")]}>");
        in_types |= has_name && depth == 0 && (token->kind == ':' || token->kind == MLIR_ARROW);
        if (!is_loose(mender, token)) {
            has_name |= char_in(token->kind, "wds");
            continue;
        }
        bool ends_value = token[1].kind == MLIR_END || char_in(token[1].kind, ",)]:=[") ||
                          draft_is_added(&mender->draft, text_of(mender, token + 1));
        bool is_value = has_name ? !in_types && char_in(before, ",([dw") && ends_value
                                 : char_in(token[1].kind, ",:=");
        bool is_dropped =
            has_name ? !char_in(before, ",:=a<") : char_in(token[1].kind, "wds") || before != '=';
        if (!is_value)
            draft_overwrite(&mender->draft, text_of(mender, token), is_dropped ? "" : "_");
        has_name |= !is_value && !is_dropped;
    }
}

/* Tests also check the C++, Verilog and messages that are made from MLIR. */
static bool reads_as_code(const struct mender *mender, const struct mlir_token *first) {
    struct str statement = str_trim(mender_statement(mender));
    while (is_loose(mender, first) && !char_in(first[1].kind, ",:="))
        first++;
    const struct mlir_token *name = mlir_operation_name(first);
    if (str_ends(statement, ";"))
        return false;
    if (name && (name != first || name->kind == MLIR_STRING))
        return true;
    for (const struct mlir_token *token = first; token->kind != MLIR_END; token++)
        if (char_in(token->kind, "%@^") && !is_loose(mender, token))
            return true;
    if (name && name->kind == MLIR_DOTTED)
        return !str_has_upper_case(str_upto(text_of(mender, name), 1)) &&
               !char_in(name[1].kind, str_ends(statement, "{") ? "=," : "=,:") &&
               (name[1].kind != '(' || name[2].kind == ')');
    return first->kind == '%' || (name && str_is_among(text_of(mender, name), "return module"));
}

static const struct mlir_token *read_statement(struct mender *mender) {
    struct draft *draft = &mender->draft;
    mlir_tokenize(&mender->tokens, buf_str(&draft->text),
                  (struct span){mender->start, draft->text.len});
    return mender->tokens.items + 1;
}

bool mend_mlir(struct mender *mender) {
    struct draft *draft = &mender->draft;
    const struct mlir_token *first = read_statement(mender);
    /* A check may leave the result out, as `= arith.constant 1` does. */
    if (first->kind == '=' && first[1].kind == MLIR_DOTTED) {
        draft_overwrite(draft, text_of(mender, first), "");
        first = read_statement(mender);
    }
    const struct mlir_token *last = VEC_LAST(&mender->tokens) - MLIR_LOOKAHEAD;
    bool closes = first->kind == '}';
    bool opens = last->kind == '{' && !mender->is_absent;
    bool lacks_operands = last->kind == MLIR_STRING &&
                          (last == first || (last[-1].kind == '=' && first->kind == '%'));
    bool is_code = reads_as_code(mender, first) ||
                   (lacks_operands && str_has_char(text_of(mender, last), '.') &&
                    !str_has_char(text_of(mender, last), ' '));
    if (first->kind == MLIR_END || (closes ? mender->depth == 0 || mender->is_absent : !is_code))
        return false;
    bool opens_function = mender->start == 0 && !mender->is_absent &&
                          is_header(mender_statement(mender)) && first->kind == MLIR_DOTTED;
    draft_truncate(draft, last->end);
    mender->depth -= closes;
    if (opens && (mender->keeps_regions || opens_function)) {
        mender->depth += !opens_function;
    } else {
        /* Without a word here, the parser would go on with the next line. */
        if (char_in(last->kind, ",:=a"))
            draft_add_filler(draft, str_of(" _"));
        /* A string is the name of an operation only if parentheses follow it. */
        if (lacks_operands)
            draft_add_filler(draft, str_of("()"));
        draft_find_closers(draft, mender->start, &mender->closers);
        draft_add_filler(draft, buf_str(&mender->closers));
        draft_add_filler(draft, str_of(opens_function ? " {" : ""));
    }
    settle_loose_names(mender, read_statement(mender));
    return true;
}

/* Before `func` had a dialect, a bare name was of the standard one. */
static const char *dialect_of_test(struct str test) {
    if (str_contains(test, "func."))
        return "func";
    return str_contains(test, "func @") && !str_contains(test, ".func ") ? "std" : "builtin";
}

void mend_mlir_finish(struct mender *mender) {
    if (mender->dialect.len == 0)
        mender->dialect = str_of(dialect_of_test(mender->draft.test));
    /* A search for `func.return` passes over code that does not have its dialect anywhere. */
    if (str_is(mender->dialect, "func"))
        draft_add_filler(&mender->draft, str_of("// func."));
}

void mend_mlir_body(const struct mender *mender, struct body *body) {
    struct mlir_module *module = &body->mlir.module;
    for (size_t i = 0; i < module->operations.len; i++) {
        struct mlir_operation *operation = &module->operations.items[i];
        struct str name = mlir_content_of(module, operation->name);
        bool is_old_function = str_is(name, "func") && str_is(mender->dialect, "std");
        if (str_is_among(operation->dialect, "builtin std") && !is_old_function)
            operation->dialect = mlir_dialect_of(name, mender->dialect);
    }
}
