/* The default format, which has the rows under the name of each file. */
#include "llgrep/output/formats.h"

#include "llgrep/output/text.h"

static const char listing_marks[][3] = {
    [ROW_MATCH] = " ", [ROW_CONTEXT] = "- ", [ROW_FUNCTION] = "= "};

void format_listing_gap(struct buf *out, const struct style *style) {
    if (!style->compact)
        buf_add_char(out, '\n');
}

void format_listing_header(struct buf *out, const struct style *style) {
    buf_add_string(out, "Lines Matching ");
    text_add_safely(out, style, style->query);
    buf_add_char(out, '\n');
    format_listing_gap(out, style);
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
        text_add_group_gap(out, style, file, row);
        text_add_number(out, style, row->number);
        buf_add_string(out, listing_marks[row->kind]);
        text_add_line(out, style, file->text, row);
        buf_add_char(out, '\n');
    }
}
