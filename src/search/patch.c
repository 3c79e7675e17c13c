#include "llgrep/search/patch.h"

#include "llgrep/base/lines.h"

void patch_free(patch_vec *files) {
    for (size_t i = 0; i < files->len; i++) {
        free(files->items[i].path);
        free(files->items[i].lines.items);
    }
    free(files->items);
}

/* By number, and an added line before another. */
static int compare_lines(const void *left, const void *right) {
    const struct patch_line *a = left;
    const struct patch_line *b = right;
    return a->number != b->number ? compare_sizes(a->number, b->number) : b->added - a->added;
}

void patch_merge(struct patched_file *file, struct patched_file *from) {
    for (size_t i = 0; i < from->lines.len; i++)
        VEC_PUSH(&file->lines, from->lines.items[i]);
    from->lines.len = 0;
    file->content = MAX(file->content, from->content);
    VEC_SORT(&file->lines, compare_lines);
}

bool patch_adds_line(const struct patched_file *file, size_t number) {
    struct patch_line wanted = {.number = number, .added = true};
    return file->lines.len > 0 &&
           bsearch(&wanted, file->lines.items, file->lines.len, sizeof wanted, compare_lines);
}

size_t patch_find_mismatch(const struct patched_file *file, struct str text) {
    struct str line = str_of("");
    size_t number = 0;
    for (size_t i = 0; i < file->lines.len; i++) {
        const struct patch_line *expected = &file->lines.items[i];
        while (number < expected->number && line_take(&text, &line))
            number++;
        struct str wanted = expected->text;
        if (expected->number == 1)
            str_take(&wanted, "\xef\xbb\xbf"); /* reading the file has dropped it */
        if (number < expected->number || !str_equal(line, wanted))
            return expected->number;
    }
    return 0;
}
