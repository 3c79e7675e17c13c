#include "llgrep/output/text.h"

#include "llgrep/base/quote.h"
#include "llgrep/output/elide.h"

/* These are the colours of grep and ripgrep. */
#define COLOUR_PATH "\033[35m"
#define COLOUR_NUMBER "\033[32m"
#define COLOUR_MATCH "\033[1;31m"

void text_paint(struct buf *out, const struct style *style, const char *colour) {
    if (style->colour)
        buf_add_string(out, colour);
}

void text_add_safely(struct buf *out, const struct style *style, struct str text) {
    if (style->terminal)
        quote_controls(out, text);
    else
        buf_add(out, text);
}

void text_add_path(struct buf *out, const struct style *style, struct str path) {
    text_paint(out, style, COLOUR_PATH);
    quote_path(out, path);
    text_paint(out, style, COLOUR_OFF);
}

void text_add_path_field(struct buf *out, const struct style *style, struct str path,
                         char separator) {
    if (style->nul_after_path && !style->terminal)
        buf_add(out, path);
    else
        text_add_path(out, style, path);
    buf_add_char(out, (char)(style->nul_after_path ? '\0' : separator));
}

void text_add_number(struct buf *out, const struct style *style, size_t number) {
    text_paint(out, style, COLOUR_NUMBER);
    buf_add_number(out, number);
    text_paint(out, style, COLOUR_OFF);
}

void text_add_group_gap(struct buf *out, const struct style *style, const struct file_rows *file,
                        const struct row *row) {
    if (style->grouped && row > file->rows && row->number > row_group_limit(row - 1))
        buf_add_string(out, GROUP_GAP);
}

static void add_part(struct buf *out, const struct style *style, struct str part) {
    if (!style->compact) {
        text_add_safely(out, style, part);
    } else if (!style->terminal) {
        buf_add_squeezed(out, part);
    } else {
        struct buf escaped = {0};
        quote_controls(&escaped, part);
        buf_add_squeezed(out, buf_str(&escaped));
        buf_free(&escaped);
    }
}

/* The part of a match to colour. Blanks at its ends show no colour, and may be squeezed away. */
static struct span visible_part(struct str text, struct span match, struct span within) {
    text.len = MIN(match.end, within.end);
    size_t start = str_skip(text, MAX(match.start, within.start), CHAR_BLANK);
    return (struct span){start,
                         start < text.len ? str_skip_back(text, text.len, CHAR_BLANK) : start};
}

void text_add_line(struct buf *out, const struct style *style, struct str text,
                   const struct row *row) {
    struct span rest = style->width ? elide(text, row, style->width) : row->line;
    if (rest.start > row->line.start)
        buf_add_string(out, ELLIPSIS);
    for (size_t i = 0; style->colour && i < row->mark_count; i++) {
        struct span match = visible_part(text, row->marks[i].span, rest);
        if (match.start == match.end)
            continue;
        add_part(out, style, str_slice(text, rest.start, match.start));
        text_paint(out, style, COLOUR_MATCH);
        add_part(out, style, str_at(text, match));
        text_paint(out, style, COLOUR_OFF);
        rest.start = match.end;
    }
    add_part(out, style, str_at(text, rest));
    if (rest.end < row->line.end)
        buf_add_string(out, ELLIPSIS);
}
