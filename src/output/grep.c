/* The formats that grep and ripgrep have too, which other programs read line by line. */
#include "llgrep/output/formats.h"

#include "llgrep/output/text.h"

static const char grep_marks[] = {[ROW_MATCH] = ':', [ROW_CONTEXT] = '-', [ROW_FUNCTION] = '='};

/* Adds `path:line:`. The caller has quoted `path` once for the whole file, because paths are half
 * of the output. */
static void add_place(struct buf *out, const struct style *style, const struct buf *path,
                      const struct row *row) {
    if (style->filenames) {
        buf_add(out, buf_str(path));
        if (!style->nul_after_path)
            out->ptr[out->len - 1] = grep_marks[row->kind];
    }
    text_add_number(out, style, row->number);
    buf_add_char(out, grep_marks[row->kind]);
}

void format_grep(struct buf *out, const struct style *style, const struct file_rows *file) {
    struct buf path = {0};
    text_add_path_field(&path, style, file->path, ':');
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        text_add_group_gap(out, style, file, row);
        add_place(out, style, &path, row);
        text_add_line(out, style, file->text, row);
        buf_add_char(out, '\n');
    }
    buf_free(&path);
}

void format_vimgrep(struct buf *out, const struct style *style, const struct file_rows *file) {
    struct buf path = {0};
    struct buf line = {0};
    text_add_path_field(&path, style, file->path, ':');
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        line.len = 0;
        text_add_line(&line, style, file->text, row);
        for (size_t i = 0; i < MAX(row->mark_count, 1); i++) {
            add_place(out, style, &path, row);
            buf_add_number(out,
                           row->mark_count ? row->marks[i].span.start - row->line.start + 1 : 1);
            buf_add_char(out, ':');
            buf_add(out, buf_str(&line));
            buf_add_char(out, '\n');
        }
    }
    buf_free(&line);
    buf_free(&path);
}

void format_paths(struct buf *out, const struct style *style, const struct file_rows *file) {
    text_add_path_field(out, style, file->path, '\n');
}

void format_counts(struct buf *out, const struct style *style, const struct file_rows *file) {
    if (style->filenames)
        text_add_path_field(out, style, file->path, ':');
    buf_add_number(out, file->matching_rows);
    buf_add_char(out, '\n');
}
