#include "unit.h"

#include "llgrep/edit/follow/follow.h"

/* Renames the first symbol called `old` in `code`, and follows that into one check of `tool`.
 * `expected` is the pattern afterwards, or NULL if the rename must be refused. */
static void assert_follows(const char *tool, const char *code, const char *old, const char *check,
                           const char *expected) {
    struct buf text = {0};
    buf_printf(&text, "; RUN: %s %%s | FileCheck %%s\n%s\n; CHECK: ", tool, code);
    size_t pattern = text.len;
    buf_add_string(&text, check);
    struct document document = {0};
    document_open(&document, buf_str(&text), str_of("a.ll"), host_named(str_of("ll")), false);
    struct renaming renaming = {0};
    symbols_open(&renaming.symbols, &document);
    struct range found = symbols_named(&renaming.symbols, old[0], str_of(old + 1));
    assert_true(found.start < found.end);
    renaming_select(&renaming, renaming.symbols.all.items[found.start], str_of("New"), 0);

    struct edits edits = {0};
    follow_checks(&renaming, &edits);
    struct buf result = {0};
    edits_apply(&result, &edits, (struct range){0, edits.list.len}, document.text,
                (struct span){pattern, text.len});
    assert_string_equal(renaming.refusals > 0 ? "refused" : buf_string(&result),
                        expected ? expected : "refused");
    buf_free(&result);
    edits_free(&edits);
    renaming_free(&renaming);
    document_free(&document);
    buf_free(&text);
}

static void a_local_is_followed_into_ir(void **state) {
    static const char *const cases[][2] = {
        {"%val = add %val.off, %val1, %valid", "%New = add %New.off, %New1, %valid"},
        {"[[A:%val]] [[B:%.*]] %{{.+}}", "[[A:%New]] [[B:%.*]] %{{.+}}"},
        {"%val{{.*}},", "%New{{.*}},"},
        {"%v{{[a-z]+}}", NULL},
        {"{{%[a-z]+}}", NULL},
        {"ret i8 %va", NULL},
        {"%New =", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_follows("opt -S", "define void @f(i8 %val) {\n}", "%val", cases[i][0], cases[i][1]);
    assert_follows("opt -S", "define void @f(i8 %val, i8 %value) {\n}", "%val", "%val{{.*}},",
                   NULL);
}

static void a_global_is_followed_into_assembly(void **state) {
    static const char *const cases[][2] = {
        {"func: # @func", "New: # @New"},
        {"call _func, .Lfunc$local, func@PLT", "call _New, .LNew$local, New@PLT"},
        {"movl $func, %eax", "movl $New, %eax"},
        {".section .text.func,", ".section .text.New,"},
        {"call function {{[func]+}}", "call function {{[func]+}}"},
        {"{{_func|Ltmp}}", NULL},
        {"call __imp_func", NULL},
        {".ascii \" /EXPORT:func\"", NULL},
        {"unc:", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_follows("llc", "define void @func() {\n}", "@func", cases[i][0], cases[i][1]);
}

static void a_word_of_a_string_is_not_taken_for_a_name(void **state) {
    const char *code = "declare void @func()\n!0 = !DISubprogram(name: \"func\")";
    assert_follows("opt -S", code, "@func", "@func name: \"func\"", "@New name: \"func\"");
    assert_follows("llc", code, "@func", "DW_AT_name (\"func\")", "DW_AT_name (\"func\")");
    assert_follows("llc", code, "@func", "DEBUG_VALUE: func:x", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_is_followed_into_ir),
        cmocka_unit_test(a_global_is_followed_into_assembly),
        cmocka_unit_test(a_word_of_a_string_is_not_taken_for_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
