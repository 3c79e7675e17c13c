#include "random.h"
#include "unit.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/lit/parts.h"
#include "llgrep/lang/lit/slips.h"

static void add_field(struct buf *seen, const char *label, struct str text, struct span span) {
    if (span.start < span.end)
        buf_printf(seen, " %s=%.*s", label, STR_ARG(str_at(text, span)));
}

/* `expected` has each part's kind and fields, with a `!` after one that FileCheck rejects. */
static void assert_parts(const char *pattern, bool is_literal, const char *expected) {
    static const char *const kinds[] = {"text", "regex", "definition", "use", "numeric"};
    struct str text = str_of(pattern);
    part_vec parts = {0};
    struct buf seen = {0};
    parts_parse(&parts, text, (struct span){0, text.len}, is_literal);
    for (size_t i = 0; i < parts.len; i++) {
        const struct part *part = &parts.items[i];
        buf_printf(&seen, "<%s%s", kinds[part->kind], part->error ? "!" : "");
        if (part->kind == PART_TEXT)
            add_field(&seen, "is", text, part->span);
        add_field(&seen, "name", text, part->name);
        add_field(&seen, "regex", text, part->regex);
        add_field(&seen, "equals", text, part->expression);
        buf_add_char(&seen, '>');
    }
    assert_buf(&seen, expected);
    free(parts.items);
}

static void a_pattern_is_a_list_of_parts(void **state) {
    assert_parts(" [[X:%.*]] = add {{i8|i16}} [[$Y]]\t", false,
                 "<definition name=X regex=%.*><text is= = add ><regex regex=i8|i16><text is= >"
                 "<use name=$Y>");
    assert_parts("[[#%.8X, N : == max(M, 2) + 1 ]][[#]][[@LINE-1]]", false,
                 "<numeric name=N equals=max(M, 2) + 1><numeric><numeric equals=@LINE-1>");
    assert_parts(" [[X]] {{a}} ", true, "<text is=[[X]] {{a}}>");
    assert_parts("  ", false, "");
}

static void brackets_nest_as_filecheck_has_it(void **state) {
    assert_parts("[[[X]]]", false, "<text is=[><use name=X><text is=]>");
    assert_parts("[[X:[[:alpha:]]\\]]]", false, "<definition name=X regex=[[:alpha:]]\\]>");
    assert_parts("{{{a}}}", false, "<regex regex={a><text is=}>");
    assert_parts("{{[[X]]}} { [", false, "<regex regex=[[X]]><text is= { [>");
}

static void parsing_goes_on_after_a_mistake(void **state) {
    assert_parts("[[1, 2]] [[X]] {{a", false,
                 "<use!><text is= ><use name=X><text is= ><regex! regex=a>");
    assert_parts("[[X:a", false, "<definition! name=X regex=a>");
    assert_parts("[[", false, "<use!>");
}

static void assert_verdicts(const char *list, bool is_valid) {
    part_vec parts = {0};
    for (struct str rest = str_of(list), block; str_take_field(&rest, ';', &block);) {
        parts_parse(&parts, block, (struct span){0, block.len}, false);
        if (parts.len != 1 || !parts.items[0].error != is_valid)
            fail_msg("%.*s", STR_ARG(block));
    }
    free(parts.items);
}

/* Each verdict is FileCheck 22's. */
static void blocks_are_judged_as_filecheck_judges_them(void **state) {
    assert_verdicts("[[_a1]];[[X:]];[[$X:a:b]];[[@LINE]];[[@LINE+-1]];[[# @LINE + 1]];[[#%#x,]];"
                    "[[#%,N:]];[[#N:]];[[#-0x1F]];[[#0b1+017]];[[#(N-(1))]];[[#add (1,mul(2,3))]]",
                    true);
    assert_verdicts(
        "[[]];[[X Y]];[[ X]];[[X-1]];[[X.a:b]];[[$]];[[X:a]b]];[[@LINE + 1]];[[@X:a]];"
        "[[@LINE+1+1]];[[@LINE+N]];[[#@X]];[[#%#d,]];[[#%s,]];[[#x,]];[[#%.x,]];[[#==]];"
        "[[#:]];[[#@LINE:]];[[#N*2]];[[#N+]];[[#(1]];[[#08]];[[#f(1,2)]];[[#add(1)]]",
        false);
}

static void a_directive_has_a_kind_and_a_modifier(void **state) {
    static const enum directive_kind kinds[] = {
        DIRECTIVE_PLAIN, DIRECTIVE_NEXT,  DIRECTIVE_LABEL,   DIRECTIVE_DAG,  DIRECTIVE_NOT,
        DIRECTIVE_SAME,  DIRECTIVE_EMPTY, DIRECTIVE_COUNTED, DIRECTIVE_PLAIN};
    struct document document = {0};
    document_open(
        &document,
        str_of("RUN: FileCheck %s --check-prefixes=A,B-NOT\nA: a\nA-NEXT{ LITERAL }: a\n"
               "A-LABEL: a\nA-DAG: a\nA-NOT: a\nA-SAME: a\nA-EMPTY:\nA-COUNT-2: a\nB-NOT: a"),
        str_of(""), NULL, false);
    const directive_vec *directives = document_directives(&document);
    assert_int_equal(directives->len, COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_int_equal(directives->items[i].kind, kinds[i]);
        assert_int_equal(directives->items[i].is_literal, i == 1);
    }
    document_free(&document);
}

static void assert_lists_each_line(struct document *document) {
    struct str text = document->text;
    const directive_vec *all = document_directives(document);
    size_t count = 0;
    for (struct span line = {0, 0}; line.end < text.len;) {
        line = (struct span){line.end, line_after(text, line.end)};
        struct directive own;
        if (!filecheck_live(document_prefixes(document), text, line, &own))
            continue;
        assert_true(count < all->len);
        const struct live_directive *listed = &all->items[count++];
        assert_true(span_equal(listed->line, line) && span_equal(listed->prefix, own.prefix));
        assert_true(
            span_equal(listed->pattern, (struct span){own.pattern, line_content(text, line).end}));
        assert_true(listed->kind == own.kind && listed->is_literal == own.is_literal &&
                    listed->prefix_index == own.prefix_index);
    }
    assert_int_equal(count, all->len);
}

static void the_list_of_directives_has_those_of_each_line(void **state) {
    static const char *const scraps[] = {"\n; A:",
                                         "\n; A-NEXT:",
                                         "\n; A-NEXT:",
                                         "\n; a-long-prefix-64-NEXT:",
                                         "\n; a-long-prefix-64:",
                                         "\n; a-long-prefix-32:",
                                         "\n",
                                         "\r\n",
                                         " A-COUNT-12:",
                                         " A{LITERAL}:",
                                         " COM:",
                                         " %0:",
                                         ":",
                                         " B-NOT:",
                                         " a pattern of some thirty bytes"};
    struct random random = {1};
    struct document document = {0};
    struct buf text = {0};
    for (size_t round = 0; round < 2000; round++) {
        text.len = 0;
        buf_add_string(&text, "RUN: FileCheck %s --check-prefixes=A,a-long-prefix-64\n");
        for (size_t i = random_below(&random, 40); i > 0; i--)
            buf_add_string(&text, RANDOM_ITEM(&random, scraps));
        document_open(&document, buf_str(&text), str_of(""), NULL, false);
        assert_lists_each_line(&document);
    }
    document_free(&document);
    buf_free(&text);
}

static void slips_are_the_distance_up_to_their_limit(void **state) {
    static const char bytes[] = {'A', 'B', 'C', 'D', 'E', 'a', '-', '1'};
    struct random random = {1};
    for (size_t round = 0; round < 50000; round++) {
        char text[12];
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = RANDOM_ITEM(&random, bytes);
        struct str a = {text, random_below(&random, 7)};
        struct str b = {text + 6, random_below(&random, 7)};
        assert_int_equal(slips_between(a, b), MIN(str_distance(a, b), TOO_MANY_SLIPS));
    }
}

int main(void) {
    const struct CMUnitTest filecheck[] = {
        cmocka_unit_test(a_pattern_is_a_list_of_parts),
        cmocka_unit_test(brackets_nest_as_filecheck_has_it),
        cmocka_unit_test(parsing_goes_on_after_a_mistake),
        cmocka_unit_test(blocks_are_judged_as_filecheck_judges_them),
        cmocka_unit_test(a_directive_has_a_kind_and_a_modifier),
        cmocka_unit_test(the_list_of_directives_has_those_of_each_line),
        cmocka_unit_test(slips_are_the_distance_up_to_their_limit),
    };
    return cmocka_run_group_tests(filecheck, NULL, NULL);
}
