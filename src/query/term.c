#include "llgrep/query/term.h"

#include "llgrep/lang/lexer.h"
#include "llgrep/query/glob.h"

struct compiler {
    const struct value *value;
    unsigned case_flag; /* PATTERN_CASELESS or 0 */
    struct problem *problem;
    struct literals literals;
    bool escapable; /* the literals are part of a name */
};

static bool fail(const struct compiler *compiler, const char *place, const char *message) {
    return problem_set(compiler->problem, compiler->value->source, place, "%s", message);
}

static bool compile_pattern(const struct compiler *compiler, struct pattern *pattern,
                            struct str regex, unsigned flags) {
    size_t offset = 0;
    int error = pattern_compile(pattern, regex, flags | compiler->case_flag, &offset);
    if (!error)
        return true;
    struct str text = compiler->value->text;
    bool typed = compiler->value->kind == VALUE_REGEX;
    fail(compiler, text.ptr + (typed ? MIN(offset, text.len) : 0),
         typed ? "PCRE2 rejects the regex: " : "PCRE2 cannot take this value: ");
    pattern_explain(&compiler->problem->message, error);
    return false;
}

static bool compile_regex(struct compiler *compiler, struct pattern *pattern, unsigned flags) {
    if (!compile_pattern(compiler, pattern, compiler->value->text, flags))
        return false;
    compiler->literals = literals_of_regex(compiler->value->text);
    return true;
}

static void translate(struct glob *glob, const struct compiler *compiler, struct str text,
                      const char *character) {
    if (compiler->value->kind == VALUE_PHRASE)
        glob_add_phrase(glob, text);
    else
        glob_add_plain(glob, text, character, false);
}

static void offer_literal(struct compiler *compiler, struct str literal, bool escapable) {
    if (literals_offer(&compiler->literals, literal))
        compiler->escapable = escapable;
}

/* Compiles `glob` into a test of a whole subject, and frees it. */
static bool finish_whole(const struct compiler *compiler, struct pattern *pattern,
                         struct glob *glob) {
    bool compiled = true;
    if (glob->varies)
        compiled = compile_pattern(compiler, pattern, buf_str(&glob->regex), PATTERN_WHOLE);
    else
        pattern_exact(pattern, buf_str(&glob->exact), compiler->case_flag);
    glob_free(glob);
    return compiled;
}

/* `text` as a test of a whole token or prefix, as it is written. */
static bool compile_spelling(struct compiler *compiler, struct pattern *pattern, struct str text,
                             bool offers_literal) {
    struct glob glob = {0};
    translate(&glob, compiler, text, NAME_CHARACTER);
    if (offers_literal)
        offer_literal(compiler, literal_str(&glob.literals.items[0]), false);
    return finish_whole(compiler, pattern, &glob);
}

/* The length of MIR's `ir.` or `ir-block.` at the start of `text`, or 0. */
static size_t ir_stem_length(struct str text) {
    size_t dot = str_find_char(text, 0, '.');
    struct str stem = str_upto(text, dot);
    bool is_stem =
        str_equal_caseless(stem, str_of("ir")) || str_equal_caseless(stem, str_of("ir-block"));
    return is_stem && dot < text.len ? dot + 1 : 0;
}

static void translate_name(struct glob *glob, const struct compiler *compiler, struct str text) {
    if (compiler->value->kind == VALUE_PLAIN) {
        glob_add_plain(glob, text, NAME_CHARACTER, true);
        return;
    }
    struct buf decoded = {0};
    name_unescape(&decoded, text);
    glob_add_phrase(glob, buf_str(&decoded));
    buf_free(&decoded);
}

/* name = [ sigil ] ( "*" | number | text ) */
static bool compile_name(struct compiler *compiler, struct name_test *test, struct str text) {
    if (char_in(text.ptr[0], SIGILS)) {
        test->sigil = text.ptr[0];
        text = str_trim(str_from(text, 1));
    }
    if (text.len == 0)
        return fail(compiler, compiler->value->text.ptr + 1,
                    "expected a name after the sigil; * stands for any");
    bool plain = compiler->value->kind == VALUE_PLAIN;
    if (plain && str_is(text, "*"))
        return true; /* quoted names too, whatever characters they have */

    if (str_all(text, CHAR_DIGIT)) {
        test->numbering = NUMBERED;
        while (text.len > 1 && str_take(&text, "0"))
            continue;
    } else if (str_has_char(text, '"')) {
        test->numbering = NOT_NUMBERED;
    }
    /* A quote may follow the stem in the file, so the stem is no part of the literal. */
    struct glob glob = {0};
    size_t stem = ir_stem_length(text);
    glob_add_literal(&glob, str_upto(text, stem));
    glob.literals = (struct literals){0};
    translate_name(&glob, compiler, str_from(text, stem));
    test->tries_compound = stem > 0 || (!glob.varies && str_has_char(text, '.'));

    struct str literal = literal_str(&glob.literals.items[0]);
    bool may_be_slot = glob.varies || str_has_char(buf_str(&glob.exact), '.');
    if (!may_be_slot || !name_may_be_unwritten(literal))
        offer_literal(compiler, literal, true);
    return finish_whole(compiler, &test->pattern, &glob);
}

static bool compile_name_regex(struct compiler *compiler, struct name_test *test) {
    test->tries_sigil = compiler->escapable = true;
    if (!compile_regex(compiler, &test->pattern, PATTERN_WHOLE))
        return false;
    /* A label has no sigil, and a quote can follow one. */
    for (size_t i = 0; i < compiler->literals.count; i++) {
        struct literal *literal = &compiler->literals.items[i];
        if (char_in(literal->bytes[0], SIGILS))
            memmove(literal->bytes, literal->bytes + 1, --literal->len);
        if (literal->len == 0 || name_may_be_unwritten(literal_str(literal)))
            compiler->literals.count = 0;
    }
    return true;
}

/* Splits a `code:` value with IR's lexer, for which a wildcard poses as a letter. */
static void split_tokens(const struct value *value, token_vec *tokens) {
    char *posed = str_copy(value->text);
    for (size_t i = 0; value->kind == VALUE_PLAIN && i < value->text.len; i++)
        if (char_in(posed[i], "*?"))
            posed[i] = 'x';
    struct section all = {.span = {0, value->text.len}, .dialect = DIALECT_IR};
    struct lexer lexer = lexer_start((struct str){posed, value->text.len}, &all, 1);
    for (struct token token; lexer_next(&lexer, &token);) {
        /* IR sees two tokens in `%1*`, and in MIR's `%0.sub0`, `%ir."x"` and `&symbol`. */
        size_t start = token.span.start;
        struct token *last = tokens->len > 0 ? VEC_LAST(tokens) : NULL;
        bool after_name = last && last->span.end == start &&
                          (posed[start - 1] == '&' || last->kind == TOKEN_NAME);
        if (after_name && (char_is(posed[start], CHAR_NAME) ||
                           (posed[start] == '"' && char_in(posed[start - 1], ".&"))))
            token_set(last, TOKEN_NAME, token.span.end);
        else
            VEC_PUSH(tokens, token);
    }
    free(posed);
}

static bool compile_token(struct compiler *compiler, struct term *term, const struct token *token) {
    struct str text = str_at(compiler->value->text, token->span);
    if (token->kind == TOKEN_COMMENT)
        return fail(compiler, text.ptr, "code: never matches a comment; use comment: or full:");
    VEC_PUSH(&term->tokens, (struct token_test){.is_name = token->kind == TOKEN_NAME});
    struct token_test *test = VEC_LAST(&term->tokens);
    return compile_spelling(compiler, &test->spelling, text, !test->is_name) &&
           (!test->is_name || compile_name(compiler, &test->name, text));
}

static bool compile_tokens(struct compiler *compiler, struct term *term) {
    token_vec tokens = {0};
    split_tokens(compiler->value, &tokens);
    bool compiled = tokens.len > 0 || fail(compiler, compiler->value->text.ptr, "expected a token");
    for (size_t i = 0; compiled && i < tokens.len; i++)
        compiled = compile_token(compiler, term, &tokens.items[i]);
    free(tokens.items);
    return compiled;
}

/* Whether a value that starts or ends with `c` has a character of `class` there. */
static bool is_edge_of(const struct value *value, char c, enum char_class class) {
    return char_is(c, class) || (value->kind == VALUE_PLAIN && char_in(c, "*?"));
}

/* Text that does not go on in a character of `class` at either end. */
static bool compile_bounded(struct compiler *compiler, struct pattern *pattern,
                            enum char_class class) {
    const struct value *value = compiler->value;
    const char *character = class == CHAR_WORD ? WORD_CHARACTER : NAME_CHARACTER;
    char first = value->text.ptr[0];
    struct glob glob = {0};
    if (is_edge_of(value, first, class))
        buf_printf(&glob.regex, "(?<!%s)%s", character,
                   class == CHAR_NAME && first != '*' ? "-*\\K" : "");
    translate(&glob, compiler, value->text, character);
    if (is_edge_of(value, value->text.ptr[value->text.len - 1], class))
        buf_printf(&glob.regex, "(?!%s)", character);
    compiler->literals = glob.literals;
    bool compiled = compile_pattern(compiler, pattern, buf_str(&glob.regex), PATTERN_NOT_EMPTY);
    glob_free(&glob);
    return compiled;
}

/* A glob is the whole path, and other text is any part of it. */
static bool compile_path(const struct compiler *compiler, struct term *term) {
    struct glob glob = {0};
    translate(&glob, compiler, compiler->value->text, ANY_CHARACTER);
    term->is_glob = glob.varies && term->kind == VALUE_PLAIN;
    bool compiled = compile_pattern(compiler, &term->pattern, buf_str(&glob.regex),
                                    term->is_glob ? PATTERN_WHOLE : 0);
    glob_free(&glob);
    return compiled;
}

static bool compile_prefix(struct compiler *compiler, struct term *term) {
    if (term->kind == VALUE_PLAIN && str_is(compiler->value->text, "*"))
        return true;
    if (term->kind == VALUE_REGEX
            ? !compile_regex(compiler, &term->pattern, PATTERN_WHOLE)
            : !compile_spelling(compiler, &term->pattern, compiler->value->text, true))
        return false;
    /* A value that takes in both of these stands for any word, not for a prefix. */
    struct engine engine = {0};
    term->accepts_prose = !pattern_matches(&term->pattern, &engine, str_of("NOTE")) ||
                          !pattern_matches(&term->pattern, &engine, str_of("FIXME"));
    engine_free(&engine);
    return true;
}

static bool compile_value(struct compiler *compiler, struct term *term) {
    enum value_meaning meaning = fields[term->field].meaning;
    if (meaning == MEANS_PREFIX)
        return compile_prefix(compiler, term);
    if (meaning == MEANS_NAME)
        return term->kind == VALUE_REGEX
                   ? compile_name_regex(compiler, &term->name)
                   : compile_name(compiler, &term->name, compiler->value->text);
    if (term->kind == VALUE_REGEX)
        return compile_regex(compiler, &term->pattern, 0);
    if (meaning == MEANS_TOKENS)
        return compile_tokens(compiler, term);
    if (meaning == MEANS_PATH)
        return compile_path(compiler, term);
    return compile_bounded(compiler, &term->pattern,
                           meaning == MEANS_WORDS ? CHAR_WORD : CHAR_NAME);
}

struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem) {
    bool caseless = options->case_rule == CASE_BY_FIELD ? fields[field].meaning == MEANS_WORDS
                                                        : options->case_rule == CASE_IGNORE;
    struct compiler compiler = {
        .value = value, .case_flag = caseless ? PATTERN_CASELESS : 0, .problem = problem};
    struct term *term = mem_alloc(1, sizeof *term);
    term->field = field;
    term->kind = value->kind;
    if (!compile_value(&compiler, term)) {
        term_free(term);
        return NULL;
    }
    /* A word of a RUN command can be split over two lines, so its literal proves nothing. */
    if (!options->no_prefilter && field != FIELD_RUN && field != FIELD_PATH)
        prefilter_init(&term->prefilter, &compiler.literals, caseless, compiler.escapable);
    return term;
}

void term_free(struct term *term) {
    if (!term)
        return;
    for (size_t i = 0; i < term->tokens.len; i++) {
        pattern_free(&term->tokens.items[i].spelling);
        pattern_free(&term->tokens.items[i].name.pattern);
    }
    free(term->tokens.items);
    pattern_free(&term->name.pattern);
    pattern_free(&term->pattern);
    free(term);
}
