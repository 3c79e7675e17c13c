/* The formats that people read and that line tools take. */
#include "llgrep/output/formats.h"

#include "llgrep/output/text.h"

static const char listing_marks[][3] = {
    [ROW_MATCH] = " ", [ROW_CONTEXT] = "- ", [ROW_FUNCTION] = "= "};
static const char grep_marks[] = {[ROW_MATCH] = ':', [ROW_CONTEXT] = '-', [ROW_FUNCTION] = '='};

static void add_blank_line(struct buf *out, const struct style *style) {
    if (!style->compact)
        buf_add_char(out, '\n');
}

static void add_group_gap(struct buf *out, const struct style *style, const struct file_rows *file,
                          const struct row *row) {
    if (style->grouped && row > file->rows && row->number > row_group_limit(row - 1))
        buf_add_string(out, "--\n");
}

void format_listing_header(struct buf *out, const struct style *style) {
    buf_add_string(out, "Lines Matching ");
    text_add_safely(out, style, style->query);
    buf_add_char(out, '\n');
    add_blank_line(out, style);
}

void format_file_gap(struct buf *out, const struct style *style) {
    if (style->format == FORMAT_LISTING && style->filenames)
        add_blank_line(out, style);
    else if (style->format == FORMAT_SARIF)
        buf_add_char(out, ',');
    else if (style->grouped)
        buf_add_string(out, "--\n");
}

void format_file_heading(struct buf *out, const struct style *style, struct str path) {
    if (style->format == FORMAT_LISTING && style->filenames) {
        buf_add_string(out, "==> ");
        text_add_path(out, style, path);
        buf_add_string(out, " <==\n");
    }
}

void format_listing(struct buf *out, const struct style *style, const struct file_rows *file) {
    if (!file->is_piece)
        format_file_heading(out, style, file->path);
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        add_group_gap(out, style, file, row);
        text_add_number(out, style, row->number);
        buf_add_string(out, listing_marks[row->kind]);
        text_add_line(out, style, file->text, row);
        buf_add_char(out, '\n');
    }
}

/* Adds `path:line:`. Quoting the path once for the file is worth it: it is half of the bytes. */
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
        add_group_gap(out, style, file, row);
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
