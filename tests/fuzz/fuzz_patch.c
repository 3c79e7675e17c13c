/* The lines of a patch are in order, and each added one has a + before it in the input. */
#include "fuzz.h"

#include "llgrep/search/patch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    patch_vec files = {0};
    size_t error_line;
    bool sound = !patch_parse(&files, text, &error_line);
    for (size_t i = 0; sound && i < files.len; i++) {
        const struct patched_file *file = &files.items[i];
        REQUIRE(!file->has_prefix || strlen(file->path) >= 2);
        for (size_t j = 0; j < file->lines.len; j++) {
            const struct patch_line *line = &file->lines.items[j];
            REQUIRE(line->number > (j > 0 ? line[-1].number : 0));
            REQUIRE(patch_adds_line(file, line->number) == line->added);
            REQUIRE(!line->added || line->text.ptr[-1] == '+');
        }
        REQUIRE((patch_find_mismatch(file, str_of("")) == 0) == (file->lines.len == 0));
    }
    patch_free(&files);
    return 0;
}
