#include "llgrep/output/diagnostic.h"

#include "llgrep/base/quote.h"
#include "llgrep/base/utf8.h"
#include "llgrep/lint/rules.h"
#include "llgrep/output/text.h"

#define COLOUR_WARNING "\033[1;35m"
#define COLOUR_CARET "\033[1;32m"

/* Adds `filler` for each character that `text` is shown as. A tab stays, to keep its width. */
static void add_as_wide(struct buf *out, const struct style *style, struct str text, char filler) {
    struct buf shown = {0};
    text_add_safely(&shown, style, text);
    for (size_t i = 0; i < shown.len; i += utf8_at(buf_str(&shown), i).len)
        buf_add_char(out, (char)(shown.ptr[i] == '\t' ? '\t' : filler));
    buf_free(&shown);
}

static void add_heading(struct buf *out, const struct style *style, const struct file_rows *file,
                        const struct row *row, size_t offset, const struct finding *finding) {
    text_paint(out, style, COLOUR_BOLD);
    quote_path(out, file->path);
    buf_printf(out, ":%zu:%zu: ", row->number, offset - row->line.start + 1);
    text_paint(out, style, COLOUR_WARNING);
    buf_add_string(out, "warning: ");
    text_paint(out, style, COLOUR_OFF COLOUR_BOLD);
    quote_controls(out, str_of(finding ? finding->message : "this line matches"));
    buf_add_string(out, " [");
    quote_controls(out, finding ? str_of(rules[finding->rule].name) : style->query);
    buf_add_char(out, ']');
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');
}

static void add_warning(struct buf *out, const struct style *style, const struct file_rows *file,
                        const struct row *row, struct span span, const struct finding *finding) {
    add_heading(out, style, file, row, span.start, finding);
    text_add_safely(out, style, str_at(file->text, row->line));
    buf_add_char(out, '\n');

    add_as_wide(out, style, str_slice(file->text, row->line.start, span.start), ' ');
    text_paint(out, style, COLOUR_CARET);
    size_t caret = out->len;
    add_as_wide(out, style, span.start < span.end ? str_at(file->text, span) : str_of("^"), '~');
    out->ptr[caret] = '^';
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');

    if (finding && finding->fix && finding->fix->new.len > 0) {
        add_as_wide(out, style, str_slice(file->text, row->line.start, finding->fix->old.start),
                    ' ');
        text_paint(out, style, COLOUR_CARET);
        text_add_safely(out, style, finding->fix->new);
        text_paint(out, style, COLOUR_OFF);
        buf_add_char(out, '\n');
    }
}

/* A row gives a warning for each of its findings, or else one for its first match. */
void format_diagnostic(struct buf *out, const struct style *style, const struct file_rows *file) {
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        struct span nothing = {row->line.start, row->line.start};
        if (!row_finding(row))
            add_warning(out, style, file, row, row->mark_count ? row->marks[0].span : nothing,
                        NULL);
        for (size_t i = 0; i < row->mark_count; i++) {
            const struct finding *finding = match_finding(row->marks[i].match);
            if (finding)
                add_warning(out, style, file, row, row->marks[i].span, finding);
        }
    }
}
