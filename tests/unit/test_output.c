#include "unit.h"

#include "llgrep/base/utf8.h"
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

int main(void) {
    const struct CMUnitTest output[] = {
        cmocka_unit_test(each_step_of_a_cut),
        cmocka_unit_test(a_cut_line_fits_and_keeps_its_match),
    };
    return cmocka_run_group_tests(output, NULL, NULL);
}
