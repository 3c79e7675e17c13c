#include "unit.h"

#include "llgrep/query/parse.h"
#include "llgrep/query/regex.h"
#include "llgrep/query/term.h"

static struct query *parse(struct str source) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *query = query_parse(source, &problem, &hint);
    assert_buf(&problem.message, "");
    buf_free(&hint);
    return query;
}

static void assert_normal_form(const char *source, const char *expected) {
    struct query *query = parse(str_of(source));
    struct buf form = {0};
    query_print(&form, query);
    assert_buf(&form, expected);
    query_free(query);
}

static void the_normal_form_spells_out_fields(void **state) {
    assert_normal_form(" %a\t@b  c ", "refs:%a refs:@b full:c");
    assert_normal_form("((a AND b) c) OR (d OR e)", "full:a full:b full:c OR full:d OR full:e");
    assert_normal_form("(a OR b) NOT(c d) NOT (e)",
                       "(full:a OR full:b) NOT (full:c full:d) NOT full:e");
    assert_normal_form("func( code:\"a   b\" line (/ \\/ /))",
                       "func(code:\"a b\" line(full:/ \\/ /))");
    assert_normal_form("path:/R\n* a/ path:/x/", "path:/R full:* full:a/ path:/x/");
    assert_normal_form("(code:addrspace(1))", "code:addrspace(1)");
}

static void add_random_query(struct buf *out, struct random *random, size_t depth) {
    static const char *const terms[] = {"%a",           "@\"a) b\"", "x",           "code:\"a b\"",
                                        "/a|(b) c/",    "run:-O2",   "path:/tmp/x", "full:AND",
                                        "f(1)",         "dead:*",    "^0",          "func",
                                        "run:/dev/null"};
    static const char *const wrappers[] = {"(", "NOT (", "NOT NOT (", "func(", "line( "};
    static const char *const joiners[] = {" AND ", " OR ", "  OR\t", " NOT "};
    if (depth == 0 || random_below(random, 3) == 0) {
        buf_add_string(out, RANDOM_ITEM(random, terms));
        return;
    }
    buf_add_string(out, RANDOM_ITEM(random, wrappers));
    for (size_t left = 1 + random_below(random, 3); left-- > 0;) {
        add_random_query(out, random, depth - 1);
        buf_add_string(out, left ? RANDOM_ITEM(random, joiners) : ")");
    }
}

static void assert_same_query(const struct query *a, const struct query *b) {
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->operands.len, b->operands.len);
    if (a->kind == QUERY_TERM) {
        assert_int_equal(a->field, b->field);
        assert_int_equal(a->value.kind, b->value.kind);
        assert_true(str_equal(a->value.text, b->value.text));
    }
    for (size_t i = 0; i < a->operands.len; i++)
        assert_same_query(a->operands.items[i], b->operands.items[i]);
}

static void the_normal_form_parses_back_to_the_same_query(void **state) {
    struct random random = {4};
    for (size_t round = 0; round < 3000; round++) {
        struct buf source = {0};
        struct buf form = {0};
        add_random_query(&source, &random, 4);
        struct query *first = parse(buf_str(&source));
        query_print(&form, first);
        struct query *second = parse(buf_str(&form));
        assert_same_query(first, second);
        query_free(first);
        query_free(second);
        buf_free(&source);
        buf_free(&form);
    }
}

static struct arena arena;

static void assert_literals(const char *regex, const char *expected) {
    struct literals literals = regex_read(str_of(regex), &arena).literals;
    struct buf found = {0};
    for (size_t i = 0; i < literals.count; i++)
        buf_printf(&found, "%s%.*s", i ? "|" : "", STR_ARG(literals_at(&literals, i)));
    assert_buf(&found, expected);
}

static void a_regex_gives_its_required_literals(void **state) {
    assert_literals("%tmp\\d+", "%tmp");
    assert_literals("abcd?e", "abc");
    assert_literals("\\[\\[TMP[]x]+:", "[[TMP");
    assert_literals("a(memcpy|memset)b(longer than that)?", "memcpy|memset");
    assert_literals("ab(?!longer)", "ab");
    assert_literals("abc|", "");
    assert_literals("a|b|c|d|e|f|g|(h|i)|j", "a|b|c|d|e|f|g|h|i|j");
    assert_literals("\\x41bc", "bc");
    assert_literals("(?x)abc#longer", "");
}

static bool has_a_literal(const struct literals *literals, struct str subject) {
    for (size_t i = 0; i < literals->count; i++) {
        struct needle needle = needle_make(literals_at(literals, i), literals->caseless, '\0');
        if (needle_find(&needle, subject, 0) < subject.len)
            return true;
    }
    return false;
}

static void whatever_a_regex_matches_has_one_of_its_literals(void **state) {
    static const char *const pieces[] = {"a",    "b",     "ab",  "B",   "?",    "*",   "+",
                                         "|",    "(",     ")",   "(?:", "(?i)", "(?!", "(?<=a)",
                                         "[ab]", "[^]a]", "{0}", "{2}", "{",    "\\.", ".",
                                         "\\b",  "\\Q",   "\\E", "\\1", "^"};
    struct random random = {5};
    struct engine engine = {0};
    size_t matches = 0;
    for (size_t round = 0; round < 20000; round++) {
        struct buf regex = {0};
        for (size_t left = 1 + random_below(&random, 7); left > 0; left--)
            buf_add_string(&regex, RANDOM_ITEM(&random, pieces));
        struct pattern pattern = {0};
        struct literals literals = regex_read(buf_str(&regex), &arena).literals;
        size_t offset;
        bool usable = literals.count > 0 && !pattern_compile(&pattern, buf_str(&regex), 0, &offset);
        for (size_t i = 0; usable && i < 30; i++) {
            char bytes[6];
            for (size_t j = 0; j < sizeof bytes; j++)
                bytes[j] = "aabbAB.{"[random_below(&random, 8)];
            struct str subject = {bytes, 1 + random_below(&random, sizeof bytes)};
            bool matched = pattern_matches(&pattern, &engine, subject);
            matches += matched;
            if (matched && !has_a_literal(&literals, subject))
                fail_msg("/%s/ matches '%.*s'", buf_string(&regex), STR_ARG(subject));
        }
        pattern_free(&pattern);
        buf_free(&regex);
    }
    engine_free(&engine);
    assert_true(matches > 5000);
}

int main(void) {
    const struct CMUnitTest query[] = {
        cmocka_unit_test(the_normal_form_spells_out_fields),
        cmocka_unit_test(the_normal_form_parses_back_to_the_same_query),
        cmocka_unit_test(a_regex_gives_its_required_literals),
        cmocka_unit_test(whatever_a_regex_matches_has_one_of_its_literals),
    };
    return cmocka_run_group_tests(query, NULL, NULL);
}
