/* Each shortcut through IR gives what a plain lex does. The texts are random, with lines that are
 * longer than a vector, and with mostly closed strings, as a compiler writes them. */
#include "unit.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/cut.h"

static void write_random_ir(struct buf *text, struct random *random) {
    static const char common[] =
        " | | |\n|\n|, |\"s\"|\"a; b@c#0{\"|%\"x y\"|@\"g h\"|%x|@g|!1|!{|}|{|(|)| = |i32 1|entry:|"
        "\ndefine void @f(i8 %\"a)\", %T) #0 {\n|\n}\n|; c\n|#dbg_declare(|#1|c\"\\00\"|\r\n|"
        "!7 = !DIBasicType(name: \"a long line, with {closure#0} and undefined in it\", size: 8)\n";
    static const char rare[] =
        "\"|\"|;|; \"\n|\r|/*|*/|/|define|declare|comdat| comdat |$c|! 0|!|#|"
        "%|@|blockaddress(@f, %x)|personality|\"/*\"|\\|[|]|<|>|\xc3\xa9";
    size_t rarity = 2 + random_below(random, 40);
    text->len = 0;
    for (size_t count = random_below(random, 120); count > 0; count--) {
        struct str choices = str_of(random_below(random, rarity) ? common : rare);
        struct str fields[40];
        size_t len = 0;
        while (str_take_field(&choices, '|', &fields[len]))
            len++;
        buf_add(text, fields[random_below(random, len)]);
    }
    buf_add_char(text, '\n');
}

/* Calls `check` on many texts, each as one document that takes shortcuts and one that does not. */
static void check_many(void (*check)(struct document *fast, struct document *plain)) {
    struct random random = {22};
    struct document fast = {0};
    struct document plain = {0};
    struct buf text = {0};
    for (size_t round = 0; round < 4000; round++) {
        write_random_ir(&text, &random);
        document_open(&fast, buf_str(&text), str_of(""), host_named(str_of("ll")), false);
        document_open(&plain, buf_str(&text), str_of(""), fast.host, true);
        assert_int_equal(cut_survey(fast.text, &fast.context), line_count(fast.text));
        check(&fast, &plain);
    }
    buf_free(&text);
    document_free(&fast);
    document_free(&plain);
}

static void check_seeking(struct document *fast, struct document *plain) {
    struct lexer lexer = document_lexer(plain);
    struct lexer seeking = document_lexer(fast);
    size_t stride = 1 + plain->text.len % 40;
    struct token expected;
    for (size_t i = 1; lexer_next(&lexer, &expected); i++) {
        struct token found;
        if (i % stride > 0)
            continue;
        assert_true(
            lexer_seek(&seeking, i % 2 ? expected.span.start : expected.span.end - 1, &found));
        assert_int_equal(found.kind, expected.kind);
        assert_true(span_equal(found.span, expected.span));
    }
}

static void seeking_finds_the_same_tokens(void **state) {
    check_many(check_seeking);
}

/* Writes down all that a skeleton promises, and the names that have any of `sigils`. */
static void describe(struct buf *out, const struct outline *outline, const char *sigils) {
    buf_printf(out, "open %d\n", outline->ends_open);
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        buf_printf(out, "function %zu-%zu in %zu-%zu, body %zu, epilogue %zu, closed %d\n",
                   function->code.start, function->code.end, function->extent.start,
                   function->extent.end, function->body_start, function->epilogue.start,
                   function->is_closed);
    }
    for (size_t i = 0; i < outline->declarations.len; i++)
        buf_printf(out, "declaration %zu\n", outline->declarations.items[i]);
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        if (char_in(name.sigil, sigils))
            buf_printf(out, "%c %zu-%zu, role %d, comdat %d\n", name.sigil, name.span.start,
                       name.span.end, name.role, name.uses_comdat);
    }
}

static void assert_same_outline(const struct outline *fast, const struct outline *plain,
                                const char *sigils) {
    struct buf seen = {0};
    struct buf expected = {0};
    describe(&seen, fast, sigils);
    describe(&expected, plain, sigils);
    assert_buf(&seen, buf_string(&expected));
    buf_free(&expected);
}

static void check_outlines(struct document *fast, struct document *plain) {
    assert_same_outline(document_skeleton(fast), document_outline(plain), "@#");
    assert_same_outline(document_outline(fast), document_outline(plain), SIGILS);
}

static void outlines_have_the_same_functions_and_names(void **state) {
    check_many(check_outlines);
}

static void check_cut(struct document *fast, struct document *plain) {
    struct document scratch = {0};
    fast->context.host = fast->host;
    size_t cut = cut_between_functions(fast->text, fast->text.len, &fast->context, &scratch);
    document_free(&scratch);
    struct lexer lexer = document_lexer(plain);
    for (struct token token; lexer_next(&lexer, &token);)
        assert_false(token.span.start < cut && cut < token.span.end);
    const function_vec *functions = &document_outline(plain)->functions;
    for (size_t i = 0; i < functions->len; i++)
        assert_false(functions->items[i].code.start < cut && cut < functions->items[i].code.end);
}

static void no_cut_is_within_a_token_or_a_function(void **state) {
    check_many(check_cut);
}

int main(void) {
    const struct CMUnitTest shortcuts[] = {
        cmocka_unit_test(seeking_finds_the_same_tokens),
        cmocka_unit_test(outlines_have_the_same_functions_and_names),
        cmocka_unit_test(no_cut_is_within_a_token_or_a_function),
    };
    return cmocka_run_group_tests(shortcuts, NULL, NULL);
}
