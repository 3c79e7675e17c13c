/* Warnings as clang prints them: the place and the message, the line, a caret and the fix. */
#include "llgrep/output/formats.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/base/utf8.h"
#include "llgrep/lint/rules.h"
#include "llgrep/output/text.h"
#include "llgrep/search/rows.h"

#define COLOUR_WARNING "\033[1;35m"
#define COLOUR_CARET "\033[1;32m"

/* Adds a run of `filler` that is as wide as `text` is when printed. Tabs are kept, so that they
 * line up. */
static void add_as_wide(struct buf *out, const struct style *style, struct str text, char filler) {
    struct buf shown = {0};
    text_add_safely(&shown, style, text);
    for (size_t i = 0; i < shown.len; i += utf8_at(buf_str(&shown), i).len)
        buf_add_char(out, (char)(shown.ptr[i] == '\t' ? '\t' : filler));
    buf_free(&shown);
}

static void add_place(struct buf *out, const struct style *style, const struct file_rows *file,
                      const struct row *row, size_t offset) {
    text_paint(out, style, COLOUR_BOLD);
    quote_path(out, file->path);
    buf_printf(out, ":%zu:%zu: ", row->number, offset - row->line.start + 1);
}

/* Ends a heading, and adds the row's line with a caret under the part of `span` that lies in it. */
static void add_excerpt(struct buf *out, const struct style *style, struct str text,
                        const struct row *row, struct span span) {
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');
    text_add_safely(out, style, str_at(text, row->line));
    buf_add_char(out, '\n');

    span = (struct span){MIN(span.start, row->line.end), MIN(span.end, row->line.end)};
    add_as_wide(out, style, str_slice(text, row->line.start, span.start), ' ');
    text_paint(out, style, COLOUR_CARET);
    size_t caret = out->len;
    add_as_wide(out, style, span.start < span.end ? str_at(text, span) : str_of("^"), '~');
    out->ptr[caret] = '^';
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');
}

/* Each new text is printed under the place where it goes. If that place is not on the line that was
 * last shown, a note shows its line first. */
static void add_fix(struct buf *out, const struct style *style, const struct file_rows *file,
                    struct row shown, const struct finding *finding) {
    for (const struct splice *fix = finding->fix; fix < finding->fix + finding->fix_count; fix++) {
        struct row row = row_near(file->text, &shown, fix->old.start);
        if (row.number != shown.number) {
            add_place(out, style, file, &row, fix->old.start);
            buf_add_string(out, "note: the fix changes this line");
            add_excerpt(out, style, file->text, &row, fix->old);
        }
        shown = row;
        struct str before =
            str_slice(file->text, row.line.start, MIN(fix->old.start, row.line.end));
        struct str rest = fix->new;
        for (struct str line; line_take(&rest, &line); before.len = 0) {
            add_as_wide(out, style, before, ' ');
            text_paint(out, style, COLOUR_CARET);
            text_add_safely(out, style, line);
            text_paint(out, style, COLOUR_OFF);
            buf_add_char(out, '\n');
        }
    }
}

static void add_warning(struct buf *out, const struct style *style, const struct file_rows *file,
                        const struct row *row, struct span span, const struct finding *finding) {
    add_place(out, style, file, row, span.start);
    text_paint(out, style, COLOUR_WARNING);
    buf_add_string(out, "warning: ");
    text_paint(out, style, COLOUR_OFF COLOUR_BOLD);
    quote_controls(out, str_of(finding ? finding->message : "this line matches"));
    buf_add_string(out, " [");
    quote_controls(out, finding ? str_of(rules[finding->rule].name) : style->query);
    buf_add_char(out, ']');
    add_excerpt(out, style, file->text, row, span);
    if (finding && finding->fix_count > 0)
        add_fix(out, style, file, *row, finding);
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
