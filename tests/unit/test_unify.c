#include "unit.h"

#include "llgrep/match/inst/unify.h"
#include "llgrep/query/inst/compile.h"
#include "llgrep/query/inst/needs.h"

static struct inst_pattern *compile(const char *text, struct arena *arena) {
    struct value value = {VALUE_PHRASE, str_of(text), str_of(text)};
    struct problem problem = {0};
    struct compiler compiler = {.value = &value, .problem = &problem, .arena = arena};
    struct inst_pattern *pattern = inst_pattern_compile(&compiler);
    assert_buf(&problem.message, "");
    return pattern;
}

/* Adds what each variable has taken. An instruction is shown by its result. */
static void describe_match(struct buf *out, const struct unifier *unifier) {
    const variable_vec *variables = &unifier->pattern->variables;
    const char *separator = "[";
    for (size_t i = 0; i < variables->len; i++, separator = " ") {
        struct lexemes value = unifier->bindings[i].value;
        buf_add_string(out, separator);
        if (variables->items[i].name)
            buf_printf(out, "%.*s:%.*s", STR_ARG(variables->items[i].name->text),
                       STR_ARG(lexemes_text(value)));
        else
            buf_add(out, value.first->text);
    }
    buf_add_char(out, ']');
}

/* Tries the pattern on each instruction of `code`, and compares an account of all that happened. */
static void assert_unifies(enum language_id language, const char *text, const char *code,
                           const char *expected) {
    struct arena arena = {0};
    struct body body = {0};
    struct engine engine = {0};
    struct buf account = {0};
    struct inst_pattern *pattern = compile(text, &arena);
    assert_true(pattern->languages & 1U << language);
    body_read_span(&body, str_of(code), (struct span){0, strlen(code)}, language);
    struct unifier unifier = unifier_make(pattern, &arena);
    unifier.body = &body;
    unifier.engine = &engine;
    for (size_t i = 0; i < body.instructions.len; i++) {
        if (!opcode_matches(pattern->root->parts, &engine, body_name_at(&body, i)))
            continue;
        if (unify(&unifier, &body.instructions.items[i]))
            describe_match(&account, &unifier);
        else
            assert_int_equal(unifier.bound_count, 0);
        for (size_t j = 0; j < unifier.unparsed.len; j++)
            buf_printf(&account, "(%.*s?)", STR_ARG(unifier.unparsed.items[j]->all.first->text));
    }
    if (unifier.gave_up)
        buf_add_string(&account, "gave up");
    assert_buf(&account, expected);
    free(unifier.unparsed.items);
    inst_pattern_free(pattern);
    engine_free(&engine);
    body_free(&body);
    arena_free(&arena);
}

static void assert_ir(const char *pattern, const char *code, const char *expected) {
    assert_unifies(LANGUAGE_IR, pattern, code, expected);
}

static void a_variable_has_one_value(void **state) {
    assert_ir("sub %a, %a", "%r = sub i8 %x, %y  %s = sub i8 %x, %\"x\"", "[%s %a:%x]");
    assert_ir("sub %a, %b", "%r = sub i8 %x, %x", "[%r %a:%x %b:%x]");
    assert_ir("sub %a, %a", "%r = sub i8 255, -1  %s = sub i8 1, -1", "[%r %a:255]");
    assert_ir("call _(%a, %a)", "%r = call i8 @f(i8 1, i16 1)", "");
    assert_ir("call _(C, C)", "%r = call i8 @f(i8 1, i16 1)  %s = call i8 @f(i8 %x, i8 %x)",
              "[%r C:1]");
}

static void a_late_failure_revises_an_early_choice(void **state) {
    const char *code = "%s = add i8 %x, %y  %r = sub i8 %s, %y";
    assert_ir("sub (add %a, %b), %a", code, "[%r %s %a:%y %b:%x]");
    assert_ir("%t = add %a, %b; sub %t, %a", code, "[%s %t:%s %a:%y %b:%x %r]");
    assert_ir("sub (add %a, %b), _", code, "[%r %s %a:%x %b:%y]");
    assert_ir("call _(..., %a, ..., %a)", "%r = call i8 @f(i8 1, i8 2, i8 3, i8 2)", "[%r %a:2]");
}

static void a_failed_choice_leaves_no_instruction_behind(void **state) {
    assert_ir("add (zext %a), (zext 1)",
              "%p = zext i8 1 to i16  %q = zext i8 %x to i16  %r = add i16 %p, %q",
              "[%r %q %a:%x %p]");
}

static void a_swapped_comparison_has_the_mirrored_predicate(void **state) {
    assert_ir("icmp sgt %a, C", "%r = icmp slt i8 1, %x  %s = icmp sgt i8 1, %x", "[%r %a:%x C:1]");
    assert_ir("icmp sgt %a, %a", "%r = icmp slt i8 %x, %x", "[%r %a:%x]");
}

static void operands_stay_in_their_lists(void **state) {
    const char *code = "%r = invoke i8 @f(i8 1) [\"b\"(i8 2)] to label %x unwind label %y";
    assert_ir("invoke _(..., 2)", code, "");
    assert_ir("invoke _(...) [\"b\"(C)] to %l", code, "[%r C:2 %l:%x]");
}

static void a_name_is_the_result_of_its_instruction(void **state) {
    assert_ir("%p = phi ..., (add %p, 1)",
              "%i = phi i8 [0, %a], [%n, %b]  %j = phi i8 [%n, %b]  %n = add i8 %i, 1",
              "[%i %p:%i %n]");
    const char *code =
        "%a = shl i8 %x, 1  %b = shl i8 %x, 2  %r = sub i8 %a, %b  %s = sub i8 %a, %a";
    assert_ir("sub (%t = shl), %t", code, "[%s %a %t:%a]");
    assert_ir("sub %t, (%t = shl)", code, "[%s %t:%a %a]");
}

static void each_definition_of_a_register_is_tried(void **state) {
    assert_unifies(LANGUAGE_MIR, "COPY (MOV C)", "%0 = MOV 1\n%0 = ADD %0, 2\n%1 = COPY %0",
                   "[%1 %0 C:1]");
}

static void only_an_instruction_that_matters_counts_as_unparsed(void **state) {
    const char *code = "%a = add i8 %x, ?  %b = add i8 ?  %r = sub i8 %a, 1";
    assert_ir("sub (add _, 1)", code, "(%a?)");
    assert_ir("sub (add)", code, "[%r %a]");
}

/* Each chain has 2^40 orders of operands, and the pattern fails only at its far end. */
static void a_long_chain_is_not_tried_in_every_order(void **state) {
    enum {
        LENGTH = 40
    };
    for (size_t back = 1; back <= 2; back++) {
        struct buf chain = {0};
        for (size_t i = 3; i <= LENGTH; i++)
            buf_printf(&chain, "%%v%zu = add %%v%zu, %%v%zu;\n", i, i - 1, i - back);
        struct buf pattern = {0};
        struct buf code = {0};
        buf_printf(&pattern, "%%v2 = sub _, 1; %s", buf_string(&chain));
        buf_printf(&code, "%%v2 = sub %%x, 2\n%s", buf_string(&chain));
        assert_ir(buf_string(&pattern), buf_string(&code), "");
        buf_free(&chain);
        buf_free(&pattern);
        buf_free(&code);
    }
}

static void independent_parts_are_matched_once(void **state) {
    struct buf pattern = {0};
    struct buf code = {0};
    buf_add_string(&pattern, "call _(");
    buf_add_string(&code, "%m = mul i8 %x, %y  call void @f(");
    for (size_t i = 0; i < 40; i++) {
        buf_printf(&pattern, "(mul %%a%zu, %%b%zu), ", i, i);
        buf_add_string(&code, "i8 %m, ");
    }
    buf_add_string(&pattern, "1)");
    buf_add_string(&code, "i8 2)");
    assert_ir(buf_string(&pattern), buf_string(&code), "");
    assert_ir("call _(..., _, ..., _, ..., _, ..., _, ..., _, ..., _, ..., 1)", buf_string(&code),
              "gave up");
    buf_free(&pattern);
    buf_free(&code);
}

static void the_needed_words_come_from_the_whole_tree(void **state) {
    struct arena arena = {0};
    struct inst_pattern *pattern =
        compile("%s = fmul nnan _, undef; _ volatile (call @llvm.abs.*(%s)), %s", &arena);
    bool *reached = arena_alloc(&arena, pattern->variables.len, sizeof *reached);
    needed_word_vec words = {0};
    tree_needed_words(&(struct word_search){&words, &pattern->variables, reached, &arena},
                      pattern->root);
    struct buf list = {0};
    for (size_t i = 0; i < words.len; i++)
        buf_printf(&list, "%.*s ", STR_ARG(literals_at(&words.items[i].literals, 0)));
    assert_buf(&list, "volatile call llvm.abs fmul undef ");
    free(words.items);
    inst_pattern_free(pattern);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variable_has_one_value),
        cmocka_unit_test(a_late_failure_revises_an_early_choice),
        cmocka_unit_test(a_failed_choice_leaves_no_instruction_behind),
        cmocka_unit_test(a_swapped_comparison_has_the_mirrored_predicate),
        cmocka_unit_test(operands_stay_in_their_lists),
        cmocka_unit_test(a_name_is_the_result_of_its_instruction),
        cmocka_unit_test(each_definition_of_a_register_is_tried),
        cmocka_unit_test(only_an_instruction_that_matters_counts_as_unparsed),
        cmocka_unit_test(a_long_chain_is_not_tried_in_every_order),
        cmocka_unit_test(independent_parts_are_matched_once),
        cmocka_unit_test(the_needed_words_come_from_the_whole_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
