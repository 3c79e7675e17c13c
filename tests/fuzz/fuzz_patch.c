/* The lines of a patch are in order, however its entries are put together, and each added one has a
 * + before it in the input. */
#include "fuzz.h"

#include "llgrep/input/series.h"

static void check_series(const patch_vec *entries, enum series_order order) {
    struct series series = series_apply(entries, order);
    for (size_t i = 0; i < series.files.len; i++) {
        const struct patched_file *file = &series.files.items[i];
        REQUIRE(file->entry->prefix_len <= strlen(file->entry->path));
        for (size_t j = 0; j < file->lines.len; j++) {
            const struct patch_line *line = &file->lines.items[j];
            REQUIRE(line->number >= (j > 0 ? line[-1].number : 1));
            REQUIRE(!line->changed ||
                    (line->text.ptr[-1] == '+' && patched_adds_line(file, line->number)));
        }
        REQUIRE((patched_find_mismatch(file, str_of(""), true) == 0) == (file->lines.len == 0));
    }
    series_free(&series);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    patch_vec entries = {0};
    size_t error_line;
    if (!patch_parse(&entries, fuzz_text(data, size), &error_line)) {
        check_series(&entries, OLDEST_FIRST);
        check_series(&entries, NEWEST_FIRST);
        check_series(&entries, SIDE_BY_SIDE);
    }
    patch_free(&entries);
    return 0;
}
