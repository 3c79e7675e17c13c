#include "unit.h"

#include "llgrep/lang/document.h"

/* `expected` has a letter for each token's kind, and then its text or its name. */
static void assert_tokens(const char *host, const char *text, const char *expected) {
    struct document document = {0};
    document_open(&document, str_of(text), str_of(""), host_named(str_of(host)), false);
    struct lexer lexer = document_lexer(&document);
    struct buf seen = {0};
    for (struct token token; lexer_next(&lexer, &token);) {
        buf_printf(&seen, "%s%c:", seen.len ? " " : "", "cspwnl"[token.kind]);
        if (token.kind >= TOKEN_NAME)
            name_print(&seen, document.text, &token.name);
        else
            buf_add(&seen, str_at(document.text, token.span));
    }
    assert_buf(&seen, expected);
    document_free(&document);
}

static void names_are_decoded(void **state) {
    assert_tokens("ll", "%\"tmp\\31\" %007 %\"0\" ! 0 !a\\62 $\"c\" @\"\\\\\"",
                  "n:%tmp1 n:%7 n:%\"0\" n:!0 n:!ab n:$c n:@\"\\5C\"");
    assert_tokens("ll", "i32@f %0load #1 #dbg_value ^2 a$b",
                  "w:i32 n:@f n:%0 w:load n:#1 w:#dbg_value n:^2 w:a$b");
    assert_tokens("ll", "$x: 1a: 07: \"q\":", "l:%$x p:: l:%\"1a\" p:: l:%7 p:: l:%q p::");
}

static void ir_needs_no_blank_after_a_number_or_a_type(void **state) {
    assert_tokens(
        "ll", "i32-1 4x float-0.5e-3 i1true cc10 i8... 1.0e+5x",
        "w:i32 w:-1 w:4 w:x w:float w:-0.5e-3 w:i1 w:true w:cc w:10 w:i8 w:... w:1.0e+5 w:x");
    assert_tokens("ll", "undef.x 0xK1F u0x1F x86_fp80 a-b i32-1:",
                  "w:undef.x w:0xK1F w:u0x1F w:x86_fp80 w:a-b l:%i32-1 p::");
    assert_tokens("mir", "a: x86-64 4x", "w:a p:: w:x86-64 w:4x");
}

static void strings_and_comments_hide_what_they_hold(void **state) {
    assert_tokens("ll", "c\"a;\\\" !\"\n%b\" ; \"\n-1.0e+5",
                  "s:c\"a;\\\" s:!\"\n%b\" c:; \" w:-1.0e+5");
    assert_tokens("ll", "/*/ \"\n /* **/ a ;b\rc", "c:/*/ \"\n /* **/ w:a c:;b w:c");
    assert_tokens("ll", "/* open\n%a \"open\n%b", "c:/* open n:%a s:\"open n:%b");
}

static void mir_has_three_lexicons(void **state) {
    assert_tokens(
        "mir", "--- |\n %a.b #0\n...\nname: 'f' #0\nr: '%1 #'\nbody: |\n bb.1.e:\n %a.b `%a.b` &s",
        "w:--- p:| n:%a.b n:#0 w:... w:name p:: n:@f c:#0 w:r p:: p:' n:%1 p:# p:' "
        "w:body p:: p:| n:%bb.1 p:: n:%a p:` n:%a.b p:` n:&s");
}

/* Checks that seeking to each offset gives the token that a plain lex has there. */
static void assert_seeking_agrees(struct document *document, struct random *random) {
    struct lexer plain = document_lexer(document);
    struct lexer seeking = plain;
    for (struct token expected; lexer_next(&plain, &expected);) {
        if (random_below(random, 8) > 0)
            continue;
        struct token found;
        size_t inside = random_below(random, expected.span.end - expected.span.start);
        assert_true(lexer_seek(&seeking, expected.span.start + inside, &found));
        assert_int_equal(found.kind, expected.kind);
        assert_memory_equal(&found.span, &expected.span, sizeof found.span);
    }
}

static void skipping_changes_no_token(void **state) {
    static const char *const pieces[] = {"\"",
                                         "\n",
                                         "\n",
                                         "\n ",
                                         ";",
                                         "/*",
                                         "*/",
                                         "%a",
                                         "%",
                                         " ",
                                         "b:",
                                         "'",
                                         "`",
                                         "#",
                                         "\r",
                                         "\n--- |\n",
                                         "\nbody: |\n ",
                                         "split-file\n;--- a.ll\n",
                                         "name: "};
    struct random random = {3};
    struct document document = {0};
    struct buf text = {0};
    for (size_t round = 0; round < 5000; round++) {
        text.len = 0;
        for (size_t i = 0; i < 60; i++)
            buf_add_string(&text, RANDOM_ITEM(&random, pieces));
        document_open(&document, buf_str(&text), str_of(""),
                      host_named(str_of(round % 2 ? "ll" : "mir")), false);
        assert_seeking_agrees(&document, &random);
    }
    buf_free(&text);
    document_free(&document);
}

int main(void) {
    const struct CMUnitTest lang[] = {
        cmocka_unit_test(names_are_decoded),
        cmocka_unit_test(ir_needs_no_blank_after_a_number_or_a_type),
        cmocka_unit_test(strings_and_comments_hide_what_they_hold),
        cmocka_unit_test(mir_has_three_lexicons),
        cmocka_unit_test(skipping_changes_no_token),
    };
    return cmocka_run_group_tests(lang, NULL, NULL);
}
