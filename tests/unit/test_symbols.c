#include "unit.h"

#include "llgrep/lang/symbols.h"

/* Scope 1 is a function with the sibling regions 2 and 3, and the isolated region 4 lies in 3. */
static struct scope tree[] = {
    {{0, 100}, NO_INDEX, true}, {{10, 60}, 0, true}, {{20, 30}, 1, false},
    {{30, 50}, 1, false},       {{35, 40}, 3, true}, {{70, 80}, 0, true},
};
static const scope_vec scopes = {tree, COUNT_OF(tree), COUNT_OF(tree)};

static void an_offset_is_in_its_innermost_scope(void **state) {
    static const size_t cases[][2] = {{0, 0},  {10, 1}, {29, 2}, {30, 3},
                                      {35, 4}, {40, 3}, {55, 1}, {60, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(scopes_at(&scopes, cases[i][0]), cases[i][1]);
    assert_int_equal(scopes_within(&scopes, 1).end, 5);
    assert_int_equal(scopes_within(&scopes, 2).end, 3);
}

static bool clash(size_t scope, size_t other_scope, unsigned other_space) {
    struct claim claims[] = {{scope, 0, str_of("x"), .present_name = str_of("a")},
                             {other_scope, other_space, str_of("x"), .present_name = str_of("b")}};
    scopes_find_clashes(&scopes, claims, COUNT_OF(claims));
    assert_int_equal(claims[0].clashes, claims[1].clashes);
    return claims[0].clashes;
}

static void names_clash_where_one_can_see_the_other(void **state) {
    assert_true(clash(2, 2, 0));
    assert_true(clash(1, 3, 0));
    assert_true(clash(3, 1, 0));
    assert_false(clash(2, 2, 1));
    assert_false(clash(2, 3, 0));
    assert_false(clash(3, 4, 0));
    assert_false(clash(0, 2, 0));
}

/* `expected` has the scope, the space and the number of occurrences of each symbol. */
static void assert_symbols(const char *host, const char *text, const char *name,
                           const char *expected) {
    struct document document = {0};
    struct symbols symbols;
    document_open(&document, str_of(text), str_of(""), host_named(str_of(host)), false);
    symbols_open(&symbols, &document);
    struct range found = symbols_named(&symbols, name[0], str_of(name + 1));
    struct buf seen = {0};
    for (size_t i = found.start; i < found.end; i++) {
        const struct symbol *symbol = symbols.all.items[i];
        buf_printf(&seen, "%zu%c%zu ", symbol->scope, "ogcmtvr"[symbol->space],
                   symbol -> occurrences.end - symbol->occurrences.start);
    }
    assert_buf(&seen, expected);
    assert_int_equal(symbols.all.len, found.end - found.start);
    assert_int_equal(document.has_outline, name[0] == '%');
    symbols_free(&symbols);
    document_free(&document);
}

static void only_the_names_asked_for_are_resolved(void **state) {
    const char *text = "$f = comdat any\n%x = type {}\n@a = global ptr blockaddress(@g, %x)\n"
                       "define void @f(%x %x) comdat($f) {\n  ret %x %\"\\78\"\n}\n"
                       "define void @g() {\nx:\n  call void @\"f\"()\n}\n";
    assert_symbols("ll", text, "%x", "0t3 1v2 2v2 ");
    assert_symbols("ll", text, "@f", "0g2 ");
    assert_symbols("ll", text, "$f", "0c2 ");
    assert_symbols("ll", text, "@x", "");
}

static void a_machine_function_shares_the_scope_of_its_ir(void **state) {
    assert_symbols("mir",
                   "--- |\n  define void @f(ptr %x) {\n  }\n...\n---\nname: f\nbody: |\n  bb.0:\n"
                   "    %x = LOAD :: (load from %ir.x)\n",
                   "%x", "1v2 1r1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offset_is_in_its_innermost_scope),
        cmocka_unit_test(names_clash_where_one_can_see_the_other),
        cmocka_unit_test(only_the_names_asked_for_are_resolved),
        cmocka_unit_test(a_machine_function_shares_the_scope_of_its_ir),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
