/* How often each name or word matched, over all files. */
#include "llgrep/output/formats.h"

#include "llgrep/base/lines.h"
#include "llgrep/output/text.h"

void format_names(struct buf *out, const struct style *style, const struct file_rows *file) {
    (void)style;
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        for (size_t i = 0; i < row->mark_count; i++) {
            const struct mark *mark = &row->marks[i];
            if (mark->match->name)
                name_print(out, file->text, mark->match->name);
            else if (mark->match->details && mark->match->details->operation.len > 0)
                buf_add(out, mark->match->details->operation);
            else
                buf_add_squeezed(out, str_trim(str_at(file->text, mark->span)));
            buf_add_char(out, '\n');
        }
    }
}

void names_count(struct map *counts, struct str rendered) {
    for (struct str name; line_take(&rendered, &name);)
        if (name.len > 0)
            ++*map_put(counts, name);
}

struct counted {
    struct str name;
    size_t count;
};

static int compare_counted(const void *left, const void *right) {
    const struct counted *a = left;
    const struct counted *b = right;
    return a->count != b->count ? compare_sizes(b->count, a->count) : str_compare(a->name, b->name);
}

void names_print(struct buf *out, const struct style *style, const struct map *counts) {
    VEC(struct counted) list = {0};
    for (size_t i = 0; i < counts->entries.len; i++)
        VEC_PUSH(&list, (struct counted){map_key(counts, i), counts->entries.items[i].value});
    VEC_SORT(&list, compare_counted);
    for (size_t i = 0; i < list.len; i++) {
        text_add_number(out, style, list.items[i].count);
        buf_add_char(out, ' ');
        text_add_safely(out, style, list.items[i].name);
        buf_add_char(out, '\n');
    }
    free(list.items);
}
