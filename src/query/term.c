#include "llgrep/query/term.h"

#include "llgrep/lang/ir/attributes.h"
#include "llgrep/lang/log/banner.h"
#include "llgrep/lint/rules.h"
#include "llgrep/query/inst/compile.h"
#include "llgrep/query/mistakes.h"

/* Whether `c`, the first or last byte of the value, matches a character of `class`. */
static bool is_edge_of(const struct value *value, char c, enum char_class class) {
    return char_is(c, class) || (value->kind == VALUE_PLAIN && char_in(c, "*?"));
}

/* Compiles text that must not be part of a longer run of `class`. So `add` does not match in
 * `fadd`. A name may have dashes before it, so that `run:verify` finds `-verify`. */
static bool compile_bounded(struct term *term, struct compiler *compiler, enum char_class class) {
    const struct value *value = compiler->value;
    if (value->kind == VALUE_REGEX)
        return compile_regex(compiler, &term->pattern, 0, true);
    const char *character = class == CHAR_WORD ? WORD_CHARACTER : NAME_CHARACTER;
    char first = value->text.ptr[0];
    struct glob glob = {0};
    if (is_edge_of(value, first, class))
        buf_printf(&glob.regex, "(?<!%s)%s", character,
                   class == CHAR_NAME && first != '*' ? "-*\\K" : "");
    compiler_translate(compiler, &glob, value->text, character);
    if (is_edge_of(value, value->text.ptr[value->text.len - 1], class))
        buf_printf(&glob.regex, "(?!%s)", character);
    compiler->literals = glob.literals;
    return compile_glob(compiler, &term->pattern, &glob, PATTERN_NOT_EMPTY);
}

/* Whether the value is words that are joined by `.`, `-` or `$`, and no two of its matches can
 * overlap. They could for `a.a`, in `a.a.a`. */
static bool is_plain_words(const struct value *value) {
    struct str text = value->text;
    if (value->kind != VALUE_PLAIN || !str_all(text, CHAR_NAME) ||
        !char_is(text.ptr[0], CHAR_WORD) || !char_is(text.ptr[text.len - 1], CHAR_WORD))
        return false;
    for (size_t len = 1; len < text.len; len++)
        if (!char_is(text.ptr[len], CHAR_WORD) &&
            str_equal_caseless(str_upto(text, len), str_from(text, text.len - len)))
            return false;
    return true;
}

static bool compile_words(struct term *term, struct compiler *compiler, bool is_alternative) {
    struct str text = compiler->value->text;
    if (!is_alternative || !is_plain_words(compiler->value))
        return compile_bounded(term, compiler, CHAR_WORD);
    pattern_exact(&term->pattern, text, compiler->case_flag);
    compiler_offer_literal(compiler, text, false);
    buf_add_char(&term->initials, char_lower(text.ptr[0]));
    term->longest = text.len;
    return true;
}

static bool compile_name(struct term *term, struct compiler *compiler) {
    struct str text = compiler->value->text;
    return (term->kind == VALUE_REGEX || check_name_value(compiler, text)) &&
           name_test_compile(&term->name, compiler, text);
}

static bool compile_tokens(struct term *term, struct compiler *compiler) {
    if (term->kind == VALUE_REGEX)
        return compile_regex(compiler, &term->pattern, 0, true);
    return check_token_value(compiler, compiler->value->text) &&
           token_tests_compile(&term->tokens, compiler);
}

/* A value with wildcards must match the whole path. Any other value may match a part of it. */
static bool compile_path(struct term *term, struct compiler *compiler) {
    if (term->kind == VALUE_REGEX)
        return compile_regex(compiler, &term->pattern, 0, false);
    struct glob glob = {0};
    compiler_translate(compiler, &glob, compiler->value->text, ANY_CHARACTER);
    term->is_glob = glob.varies && term->kind == VALUE_PLAIN;
    return compile_glob(compiler, &term->pattern, &glob, term->is_glob ? PATTERN_WHOLE : 0);
}

/* Compiles a plain value or a phrase that must match the whole of its subject. */
static bool compile_whole(struct term *term, struct compiler *compiler, const char *character,
                          unsigned flags) {
    struct glob glob = {0};
    compiler_translate(compiler, &glob, compiler->value->text, character);
    compiler->literals = glob.literals;
    return compile_glob(compiler, &term->pattern, &glob, PATTERN_WHOLE | flags);
}

static bool compile_prefix(struct term *term, struct compiler *compiler) {
    if (term->kind == VALUE_PLAIN && str_is(compiler->value->text, "*"))
        return true;
    bool compiled = term->kind == VALUE_REGEX
                        ? compile_regex(compiler, &term->pattern, PATTERN_WHOLE, true)
                        : check_prefix_value(compiler, compiler->value->text) &&
                              compile_whole(term, compiler, NAME_CHARACTER, 0);
    if (!compiled)
        return false;
    /* A value that matches both of these words is too broad to be asking for certain prefixes. */
    struct engine engine = {0};
    term->accepts_prose = !pattern_matches(&term->pattern, &engine, str_of("NOTE")) ||
                          !pattern_matches(&term->pattern, &engine, str_of("FIXME"));
    engine_free(&engine);
    return true;
}

/* The value is respelled as `attribute_print` would write it. It must then match a whole attribute,
 * or its name. */
static bool compile_attribute(struct term *term, struct compiler *compiler) {
    struct str text = compiler->value->text;
    if (term->kind == VALUE_REGEX) {
        bool compiled = compile_regex(compiler, &term->pattern, PATTERN_WHOLE, true);
        compiler->literals.count = 0; /* The file may spell the attribute in another way. */
        return compiled;
    }
    if (!check_attribute_value(compiler, text))
        return false;
    struct buf spelled = {0};
    attribute_respell(&spelled, text);
    struct glob glob = {.captures = compiler->captures};
    glob_add_plain(&glob, buf_str(&spelled), ANY_CHARACTER, true);
    buf_free(&spelled);

    str_take(&text, "\"");
    compiler_offer_literal(compiler, str_upto(text, str_skip(text, 0, CHAR_NAME)), true);
    return compile_glob(compiler, &term->pattern, &glob, PATTERN_WHOLE);
}

static bool fail_unknown_rule(const struct compiler *compiler) {
    struct str text = compiler->value->text;
    struct buf names = {0};
    rules_list(&names);
    compiler_fail(compiler, text.ptr, "no rule is called '%.*s'; the rules are %s", STR_ARG(text),
                  buf_string(&names));
    buf_free(&names);
    return false;
}

static bool compile_rules(struct term *term, struct compiler *compiler) {
    bool compiled = term->kind == VALUE_REGEX
                        ? compile_regex(compiler, &term->pattern, PATTERN_WHOLE, true)
                        : compile_whole(term, compiler, NAME_CHARACTER, PATTERN_ONCE);
    compiler->literals.count = 0; /* A rule's name is not in the file. */
    struct engine engine = {0};
    for (enum rule rule = 0; compiled && rule < RULE_COUNT; rule++)
        if (pattern_matches(&term->pattern, &engine, str_of(rules[rule].name)))
            term->rules |= 1U << rule;
    engine_free(&engine);
    return compiled && (term->rules != 0 || fail_unknown_rule(compiler));
}

/* A regex may match a part of a pass's name. Any other value must match all of it. */
static bool compile_pass(struct term *term, struct compiler *compiler) {
    bool compiled = term->kind == VALUE_REGEX ? compile_regex(compiler, &term->pattern, 0, true)
                                              : compile_whole(term, compiler, ANY_CHARACTER, 0);
    term->value = str_copy(compiler->value->text);
    compiler->literals.count = 0; /* The banner may spell the name in another way. */
    compiler_offer_literal(compiler, str_of(BANNER_WORD), false);
    return compiled;
}

static bool compile_value(struct term *term, struct compiler *compiler,
                          const struct term_options *options) {
    switch (fields[term->field].meaning) {
    case MEANS_NAME:
        return compile_name(term, compiler);
    case MEANS_WORDS:
        return compile_words(term, compiler, options->is_alternative);
    case MEANS_PASS:
        return compile_pass(term, compiler);
    case MEANS_TOKENS:
        return compile_tokens(term, compiler);
    case MEANS_TEXT:
        return compile_bounded(term, compiler, CHAR_NAME);
    case MEANS_PREFIX:
        return compile_prefix(term, compiler);
    case MEANS_INSTRUCTION:
        term->inst = inst_pattern_compile(compiler);
        return term->inst != NULL;
    case MEANS_ATTRIBUTE:
        return compile_attribute(term, compiler);
    case MEANS_RULE:
        return compile_rules(term, compiler);
    case MEANS_PATH:
        return compile_path(term, compiler);
    }
    return false;
}

struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem) {
    const struct field_info *info = &fields[field];
    bool caseless = options->case_rule == CASE_BY_FIELD
                        ? info->meaning == MEANS_WORDS || info->meaning == MEANS_PASS
                        : options->case_rule == CASE_IGNORE;
    struct arena arena = {0};
    struct compiler compiler = {
        .arena = &arena,
        .value = value,
        .case_flag = caseless ? PATTERN_CASELESS : 0,
        .is_one_name = info->meaning == MEANS_NAME,
        .captures = options->keeps_groups,
        .reads_mlir = options->reads_mlir,
        .sees_checks = options->with_checks && info->may_see_checks,
        .may_see_yaml = field != FIELD_IR,
        .problem = problem,
        .hint = options->hint,
    };
    struct term *term = mem_alloc(1, sizeof *term);
    term->field = field;
    term->kind = value->kind;
    term->sees_checks = compiler.sees_checks;
    bool compiled = compile_value(term, &compiler, options);
    if (term->rules && options->rules)
        term->rules = options->rules;
    /* A word of a RUN command can be split over two lines, so its literal proves nothing. */
    if (compiled && !options->no_prefilter && !info->of_commands && info->meaning != MEANS_PATH)
        prefilter_add(&term->prefilter, &compiler.literals, caseless, compiler.escapable);
    arena_free(&arena);
    if (compiled)
        return term;
    term_free(term);
    return NULL;
}

size_t term_group_count(const struct term *term) {
    size_t count = pattern_group_count(&term->name.pattern);
    if (term->field != FIELD_LINT)
        count += pattern_group_count(&term->pattern);
    for (size_t i = 0; i < term->tokens.whole.len; i++)
        count += pattern_group_count(&term->tokens.whole.items[i].spelling);
    return count;
}

size_t term_group_named(const struct term *term, const char *name) {
    return pattern_group_named(term->name.pattern.code ? &term->name.pattern : &term->pattern,
                               name);
}

void term_free(struct term *term) {
    if (!term)
        return;
    inst_pattern_free(term->inst);
    prefilter_free(&term->prefilter);
    buf_free(&term->initials);
    token_tests_free(&term->tokens);
    name_test_free(&term->name);
    pattern_free(&term->pattern);
    free(term->value);
    free(term);
}
