#include "unit.h"

#include "find_property.h"
#include "llgrep/base/map.h"
#include "llgrep/base/path.h"
#include "llgrep/base/quote.h"
#include "llgrep/base/shell.h"
#include "llgrep/base/utf8.h"
#include "llgrep/input/decode.h"

#define BYTES(literal) ((struct str){literal, sizeof(literal) - 1})

static void every_kernel_agrees_with_a_plain_loop(void **state) {
    size_t tested = 0;
    for (const struct kernel *kernel = simd_kernels(); kernel->name; kernel++, tested++)
        assert_int_equal(find_mistakes(kernel), 0);
    assert_true(tested > 0);
}

static void a_map_keeps_its_values_as_it_grows(void **state) {
    struct map map = {0};
    for (size_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < 5000; i++)
            *map_put(&map, (struct str){(const char *)&i, sizeof i}) += i;
        for (size_t i = 0; i < 5000; i++)
            assert_int_equal(map_value(&map, (struct str){(const char *)&i, sizeof i}), i);
        assert_null(map_get(&map, str_of("absent")));
        map_clear(&map);
    }
    map_free(&map);
}

static void each_invalid_byte_is_one_character(void **state) {
    static const char *const invalid[] = {"\x80", "\xc0\x80", "\xe2\x80", "\xed\xa0\x80",
                                          "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_false(utf8_is_valid(str_of(invalid[i])));
        assert_int_equal(utf8_count(str_of(invalid[i]), strlen(invalid[i])), strlen(invalid[i]));
    }
    assert_int_equal(utf8_count(str_of("a\xc3\xa9\xe2\x80\xa6\xf0\x9f\x99\x82"), 10), 4);
}

static void quoting_can_be_undone(void **state) {
    struct random random = {2};
    for (size_t round = 0; round < 2000; round++) {
        char bytes[12];
        struct str text = {bytes, random_below(&random, sizeof bytes)};
        for (size_t i = 0; i < text.len; i++)
            bytes[i] = (char)(1 + random_below(&random, round % 2 ? 255 : 48));
        struct buf quoted = {0};
        struct buf back = {0};
        (round % 4 < 2 ? quote_git : quote_shell)(&quoted, text);
        struct str rest = buf_str(&quoted);
        assert_true(round % 4 < 2 ? unquote_git(&back, &rest) : shell_take_word(&rest, "", &back));
        assert_int_equal(rest.len, 0);
        assert_true(str_equal(buf_str(&back), text));
        buf_free(&quoted);
        buf_free(&back);
    }
}

static void assert_decoded(struct str saved, const char *expected) {
    struct decoded decoded = {0};
    assert_int_equal(decode_source(&decoded, saved), 0);
    assert_true(str_is(decoded.text, expected));
    decoded_free(&decoded);
}

static void decoding_remembers_how_the_text_was_saved(void **state) {
    struct decoded decoded = {0};
    assert_int_equal(decode_marked(&decoded, BYTES("\xfe\xff\0x\0\r")), 0);
    assert_string_equal(decoded.encoding, "UTF-16BE");
    assert_true(decoded.mark_len > 0 && decoded.cr_line_ends);
    /* Only a source is taken for UTF-16 without a mark. */
    struct str names = BYTES("a\0b\0c\0d\0e\0f\0g\0h\0");
    assert_int_equal(decode_marked(&decoded, names), 0);
    assert_true(!decoded.encoding && decoded.mark_len == 0 && decoded.text.ptr == names.ptr);
    assert_int_equal(decode_source(&decoded, names), 0);
    assert_true(str_is(decoded.text, "abcdefgh"));
    decoded_free(&decoded);
}

static void encodings_become_utf8(void **state) {
    assert_decoded(BYTES("\xef\xbb\xbfx\n"), "x\n");
    assert_decoded(BYTES("\xff\xfex\0\xe9\0"), "x\xc3\xa9");
    assert_decoded(BYTES("\xfe\xff\0x"), "x");
    assert_decoded(BYTES("\xff\xfe\0\0x\0\0\0"), "x");
    assert_decoded(BYTES("\xff\xfe\0\xd8x\0y"), "\xef\xbf\xbdx\xef\xbf\xbd");
    assert_decoded(BYTES("x\ry\r"), "x\ny\n");
    assert_decoded(BYTES("x\ry\n\xe9"), "x\ry\n\xe9");
}

static void assert_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    free(path);
}

static void paths_resolve_as_text(void **state) {
    assert_path(path_resolve(str_of("/a/b/"), str_of("../c/./d")), "/a/c/d");
    assert_path(path_resolve(str_of("a"), str_of("../../../b")), "../../b");
    assert_path(path_resolve(str_of("a"), str_of("/b")), "/b");
    assert_path(path_relative(str_of("/a/b/"), str_of("/a/b/c")), "c");
    assert_path(path_relative(str_of("/a/b/"), str_of("/a/bc/d")), "../bc/d");
    assert_path(path_relative(str_of("/a/b/"), str_of("/x")), "../../x");
    assert_path(path_relative(str_of("/"), str_of("/x")), "x");
}

int main(void) {
    const struct CMUnitTest base[] = {
        cmocka_unit_test(every_kernel_agrees_with_a_plain_loop),
        cmocka_unit_test(a_map_keeps_its_values_as_it_grows),
        cmocka_unit_test(each_invalid_byte_is_one_character),
        cmocka_unit_test(quoting_can_be_undone),
        cmocka_unit_test(encodings_become_utf8),
        cmocka_unit_test(decoding_remembers_how_the_text_was_saved),
        cmocka_unit_test(paths_resolve_as_text),
    };
    return cmocka_run_group_tests(base, NULL, NULL);
}
