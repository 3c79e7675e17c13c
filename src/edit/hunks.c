/* A unified diff, built from edits. It shows the bytes as they are saved, so that it applies. */
#include "llgrep/edit/edits.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/output/text.h"

#define COLOUR_REMOVED "\033[31m"
#define COLOUR_ADDED "\033[32m"
#define COLOUR_RANGES "\033[36m"

enum {
    CONTEXT_LINES = 3
};

/* How many lines a hunk has before the edits, and after them. */
struct line_counts {
    size_t old, new;
};

struct differ {
    const struct style *style;
    struct str bytes;
    const struct edits *edits;
    size_t next_edit;
    size_t offset;                 /* the start of the first line after the last hunk */
    size_t old_number, new_number; /* that line's number, before and after the edits */
    struct buf hunk, edited;
};

/* Adds each line of `text` to the hunk, with `mark` before it. Returns how many there were. */
static size_t add_lines(struct differ *differ, char mark, const char *colour, struct str text) {
    struct buf *out = &differ->hunk;
    const struct style *style = differ->style;
    size_t count = 0;
    for (size_t start = 0, end; start < text.len; start = end + 1, count++) {
        end = str_find_char(text, start, '\n');
        struct str line = str_slice(text, start, end);
        if (style->terminal)
            str_drop(&line, "\r");
        if (colour)
            text_paint(out, style, colour);
        buf_add_char(out, mark);
        text_add_safely(out, style, line);
        if (colour)
            text_paint(out, style, COLOUR_OFF);
        buf_add_char(out, '\n');
        if (end == text.len)
            buf_add_string(out, "\\ No newline at end of file\n");
    }
    return count;
}

static size_t skip_lines(struct str bytes, size_t offset, size_t count) {
    while (count-- > 0 && offset < bytes.len)
        offset = line_after(bytes, offset);
    return offset;
}

/* The start of the next edit's line, but at least `floor`. This is SIZE_MAX if no edit is left. */
static size_t next_edited_line(const struct differ *differ, size_t floor) {
    if (differ->next_edit == differ->edits->list.len)
        return SIZE_MAX;
    size_t start = differ->edits->list.items[differ->next_edit].old.start;
    return start <= floor ? floor : line_start(differ->bytes, floor, start);
}

/* Adds the run of changed lines that starts at `start`, and returns its end. */
static size_t add_change(struct differ *differ, size_t start, struct line_counts *counts) {
    size_t first = differ->next_edit;
    size_t end = start;
    while (next_edited_line(differ, end) == end) {
        struct span old = differ->edits->list.items[differ->next_edit++].old;
        if (old.start < old.end && differ->bytes.ptr[old.end - 1] == '\n')
            end = MAX(end, old.end);
        else if (old.end >= end)
            end = line_after(differ->bytes, old.end);
    }
    differ->edited.len = 0;
    edits_apply(&differ->edited, differ->edits, (struct range){first, differ->next_edit},
                differ->bytes, (struct span){start, end});
    if (differ->edited.len > 0 && !str_ends(buf_str(&differ->edited), "\n")) {
        /* An edit has taken the line end, so the next line is joined to the last. */
        buf_add(&differ->edited, str_slice(differ->bytes, end, line_after(differ->bytes, end)));
        end = line_after(differ->bytes, end);
    }
    counts->old += add_lines(differ, '-', COLOUR_REMOVED, str_slice(differ->bytes, start, end));
    counts->new += add_lines(differ, '+', COLOUR_ADDED, buf_str(&differ->edited));
    return end;
}

static void add_context(struct differ *differ, size_t start, size_t end,
                        struct line_counts *counts) {
    size_t count = add_lines(differ, ' ', NULL, str_slice(differ->bytes, start, end));
    counts->old += count;
    counts->new += count;
}

static void add_range(struct buf *out, const char *lead, size_t number, size_t count) {
    buf_add_string(out, lead);
    buf_add_number(out, count > 0 ? number : number - 1);
    if (count != 1) {
        buf_add_char(out, ',');
        buf_add_number(out, count);
    }
}

static void add_hunk(struct buf *out, struct differ *differ) {
    struct str bytes = differ->bytes;
    size_t change = next_edited_line(differ, differ->offset);
    size_t offset = change;
    for (size_t i = 0; i < CONTEXT_LINES && offset > differ->offset; i++)
        offset = line_start(bytes, differ->offset, offset - 1);
    size_t skipped = count_newlines(simd_kernels(), str_slice(bytes, differ->offset, offset));

    struct line_counts counts = {0};
    differ->hunk.len = 0;
    do {
        add_context(differ, offset, change, &counts);
        offset = add_change(differ, change, &counts);
        change = next_edited_line(differ, offset);
    } while (change != SIZE_MAX && change <= skip_lines(bytes, offset, 2 * (size_t)CONTEXT_LINES));
    differ->offset = skip_lines(bytes, offset, CONTEXT_LINES);
    add_context(differ, offset, differ->offset, &counts);

    text_paint(out, differ->style, COLOUR_RANGES);
    add_range(out, "@@ -", differ->old_number + skipped, counts.old);
    add_range(out, " +", differ->new_number + skipped, counts.new);
    buf_add_string(out, " @@");
    text_paint(out, differ->style, COLOUR_OFF);
    buf_add_char(out, '\n');
    buf_add(out, buf_str(&differ->hunk));
    differ->old_number += skipped + counts.old;
    differ->new_number += skipped + counts.new;
}

/* A `diff --git` line would make git look for the path from the top of the repository. */
static void add_header(struct buf *out, const struct style *style, const char *lead,
                       const char *prefix, struct str path) {
    struct buf name = {0};
    struct buf quoted = {0};
    buf_add_string(&name, prefix);
    buf_add(&name, path);
    quote_path(&quoted, buf_str(&name));
    text_paint(out, style, COLOUR_BOLD);
    buf_add_string(out, lead);
    if (str_ends(path, " ") || str_has_char(path, '"') || str_has_char(path, '\\'))
        quote_git(out, buf_str(&name));
    else
        buf_add(out, buf_str(&quoted));
    text_paint(out, style, COLOUR_OFF);
    buf_add_string(out, str_has_char(path, ' ') ? "\t\n" : "\n");
    buf_free(&name);
    buf_free(&quoted);
}

void hunks_print(struct buf *out, const struct style *style, struct str path, struct str bytes,
                 const struct edits *edits) {
    struct differ differ = {style, bytes, edits, .old_number = 1, .new_number = 1};
    assert(edits->list.len > 0 && VEC_LAST(&edits->list)->old.end <= bytes.len);
    add_header(out, style, "--- ", "a/", path);
    add_header(out, style, "+++ ", "b/", path);
    while (differ.next_edit < edits->list.len)
        add_hunk(out, &differ);
    buf_free(&differ.hunk);
    buf_free(&differ.edited);
}
