#include "unit.h"

#include "llgrep/base/utf8.h"
#include "llgrep/edit/proposal.h"
#include "llgrep/lint/rules.h"
#include "llgrep/output/formats.h"
#include "llgrep/output/text.h"

/* Cuts `line`, in which each X is a match. */
static void cut(struct buf *out, struct str line, size_t width) {
    VEC(struct mark) marks = {0};
    for (size_t i = 0; (i = str_find_char(line, i, 'X')) < line.len; i++)
        VEC_PUSH(&marks, (struct mark){.span = {i, i + 1}});
    struct row row = {.line = {0, line.len}, .marks = marks.items, .mark_count = marks.len};
    text_add_line(out, &(struct style){.width = width}, line, &row);
    free(marks.items);
}

static void assert_cut(const char *line, const char *expected) {
    struct buf out = {0};
    cut(&out, str_of(line), 20);
    assert_buf(&out, expected);
}

static void each_step_of_a_cut(void **state) {
    assert_cut("X2345678901234567890", "X2345678901234567890");
    assert_cut("    X234567890123456789", "…X234567890123456789");
    assert_cut("X2345678901234567890abc", "X234567890123456789…");
    assert_cut("  X2345678901234567890abc", "…X23456789012345678…");
    assert_cut("abcdefghijklmnopqrstuvwxyzX1234567890", "…klmnopqrstuvwxyzX1…");
    assert_cut("abcdefghijklmnopqrstuvwxyzX", "…ijklmnopqrstuvwxyzX");
    assert_cut("abcXefghijklmnopqrstuvwxyz0123456789X", "…Xefghijklmnopqrstu…");
}

static void a_cut_line_fits_and_keeps_its_match(void **state) {
    static const char *const characters[] = {"a", "b", " ", "\t", "é", "🙂", "\xff"};
    struct random random = {6};
    for (size_t round = 0; round < 20000; round++) {
        struct buf line = {0};
        size_t width = 20 + random_below(&random, 40);
        size_t marks = 1 + random_below(&random, 3);
        buf_printf(&line, "%*s", (int)(random_below(&random, 2) * random_below(&random, 70)), "");
        for (size_t part = 0; part <= marks; part++) {
            for (size_t left = random_below(&random, 2) * random_below(&random, 70); left > 0;
                 left--)
                buf_add_string(&line, RANDOM_ITEM(&random, characters));
            buf_add_string(&line, part == marks ? "" : "X");
            buf_add_string(&line, part == 0 ? "X" : ""); /* to tell the first by */
        }
        buf_printf(&line, "%*s", (int)(random_below(&random, 2) * random_below(&random, 70)), "");

        struct buf out = {0};
        cut(&out, buf_str(&line), width);
        assert_true(utf8_count(buf_str(&out), out.len) <= width);
        assert_true(str_has_char(buf_str(&out), 'X'));
        buf_free(&out);
        buf_free(&line);
    }
}

#define TEXT "one\r\ntwo é\r\nthree\r\nfour\r\n"

static const struct term lint_term = {.field = FIELD_LINT};

/* It replaces `one`, and deletes from `é` to the end of the third line. */
static const struct splice long_fix[] = {{{0, 3}, {"1", 1}}, {{9, 18}, {"", 0}}};

static void render_long_fix(struct buf *out, format_function *format) {
    struct finding finding = {RULE_TYPO, {5, 8}, "m", .fix = long_fix, .fix_count = 2};
    struct match match = {finding.span, &lint_term,
                          .details = &(struct match_details){.finding = &finding}};
    struct row row = {ROW_MATCH, 2, {5, 11}, &(struct mark){match.span, &match}, .mark_count = 1};
    format(out, &(struct style){0},
           &(struct file_rows){str_of("a"), "a", str_of(TEXT), &row, .row_count = 1});
}

static void formats_show_a_fix_over_several_lines(void **state) {
    struct buf out = {0};
    render_long_fix(&out, format_json);
    assert_true(
        str_contains(buf_str(&out),
                     "\"edits\":[{\"line\":1,\"start\":0,\"end_line\":1,\"end\":3,\"text\":\"1\"},"
                     "{\"line\":2,\"start\":4,\"end_line\":3,\"end\":5,\"text\":\"\"}]"));
    out.len = 0;
    render_long_fix(&out, format_sarif);
    assert_true(str_contains(buf_str(&out),
                             "\"endLine\":1,\"endColumn\":4},\"insertedContent\":{\"text\":\"1\"}},"
                             "{\"deletedRegion\":{\"startLine\":2,\"startColumn\":5,\"endLine\":3,"
                             "\"endColumn\":6}"));
    out.len = 0;
    render_long_fix(&out, format_diagnostic);
    assert_buf(&out, "a:2:1: warning: m [typo]\ntwo é\n^~~\n"
                     "a:1:1: note: the fix changes this line\none\n^~~\n1\n"
                     "a:2:5: note: the fix changes this line\ntwo é\n    ^\n");
}

/* Checks the hunks and the notes that --fix makes of two findings. */
static void assert_fixed(struct finding first, struct finding second, const char *hunks,
                         const char *notes) {
    struct match_details details[] = {{.finding = &first}, {.finding = &second}};
    struct match matches[] = {{first.span, &lint_term, .details = &details[0]},
                              {second.span, &lint_term, .details = &details[1]}};
    struct source source = {.file.bytes = str_of(TEXT), .decoded.text = str_of(TEXT)};
    struct proposal proposal = {
        .file = &(struct file_rows){str_of("a"), .text = str_of(TEXT), .source = &source,
                                    .matches = &(match_vec){matches, 2, 2}}};
    propose_fixes(&proposal);
    proposal_finish(&proposal);
    struct buf diff = {0};
    hunks_print(&diff, &(struct style){0}, str_of("a"), source.file.bytes, &proposal.edits);
    assert_string_equal(buf_string(&diff) + strlen("--- a/a\n+++ b/a\n"), hunks);
    assert_string_equal(buf_string(&proposal.notes), notes);
    buf_free(&diff);
    proposal_free(&proposal);
}

static void a_fix_is_made_whole_or_not_at_all(void **state) {
    static const struct splice third_line = {{13, 20}, {"", 0}};
    struct finding later = {RULE_DEAD_PREFIX, {0, 3}, "m", .fix = long_fix, .fix_count = 2};
    struct finding earlier = {RULE_TYPO, {13, 18}, "n", .fix = &third_line, .fix_count = 1};
    assert_fixed(later, earlier, "@@ -1,4 +1,3 @@\n one\r\n two é\r\n-three\r\n four\r\n",
                 "a:1: its fix overlaps another, so run --fix again: m [dead-prefix]");
    earlier.fix = &long_fix[1]; /* Two fixes may share a splice. */
    assert_fixed(later, earlier,
                 "@@ -1,4 +1,3 @@\n-one\r\n-two é\r\n-three\r\n+1\r\n+two \r\n four\r\n", "");
}

int main(void) {
    const struct CMUnitTest output[] = {
        cmocka_unit_test(each_step_of_a_cut),
        cmocka_unit_test(a_cut_line_fits_and_keeps_its_match),
        cmocka_unit_test(formats_show_a_fix_over_several_lines),
        cmocka_unit_test(a_fix_is_made_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(output, NULL, NULL);
}
