#include "llgrep/edit/edits.h"

#include "llgrep/base/lines.h"

void edits_add(struct edits *edits, struct span old, struct str new) {
    assert(old.start <= old.end);
    VEC_PUSH(&edits->list, (struct edit){old, {edits->texts.len, edits->texts.len + new.len}});
    buf_add(&edits->texts, new);
}

static int compare_edits(const void *left, const void *right) {
    struct span a = ((const struct edit *)left)->old;
    struct span b = ((const struct edit *)right)->old;
    return a.start != b.start ? compare_sizes(a.start, b.start) : compare_sizes(a.end, b.end);
}

bool edits_settle(struct edits *edits, struct str text, size_t *overlap) {
    VEC_SORT(&edits->list, compare_edits);
    size_t count = edits->list.len;
    struct edit last = {0};
    edits->list.len = 0;
    for (size_t i = 0; i < count; i++) {
        struct edit edit = edits->list.items[i];
        bool same_place = i > 0 && span_equal(last.old, edit.old);
        if (same_place && str_equal(edits_text(edits, &last), edits_text(edits, &edit)))
            continue;
        assert(edit.old.start <= edit.old.end && edit.old.end <= text.len);
        *overlap = edit.old.start;
        if (same_place || edit.old.start < last.old.end)
            return false;
        if (!str_equal(str_at(text, edit.old), edits_text(edits, &edit)))
            edits->list.items[edits->list.len++] = edit;
        last = edit;
    }
    return true;
}

static bool starts_line(struct str text, size_t offset) {
    return offset == 0 || text.ptr[offset - 1] == '\n';
}

bool ends_line(struct str text, size_t offset) {
    while (str_peek(text, offset) == '\r')
        offset++;
    return offset == text.len || text.ptr[offset] == '\n';
}

/* Widens `gap` over the blanks on one side, if they would be doubled or left dangling. Indentation
 * stays, and so does the wider of two runs of blanks. */
static struct span with_blanks(struct str text, struct span gap) {
    size_t start = str_skip_back(text, gap.start, CHAR_BLANK);
    size_t end = str_skip(text, gap.end, CHAR_BLANK);
    if (ends_line(text, end))
        return (struct span){start, end};
    if (end == gap.end)
        return (struct span){
            !starts_line(text, start) && char_in(text.ptr[end], ",)]>") ? start : gap.start, end};
    if (starts_line(text, start) || (start == gap.start ? char_in(text.ptr[start - 1], "([<")
                                                        : gap.start - start >= end - gap.end))
        return (struct span){gap.start, end};
    return (struct span){start, gap.end};
}

static bool is_deletion(const struct edit *edit) {
    return edit->new.start == edit->new.end && edit->old.start < edit->old.end;
}

void edits_widen_deletions(struct edits *edits, struct str text) {
    struct edit *items = edits->list.items;
    size_t count = edits->list.len;
    edits->list.len = 0;
    for (size_t i = 0; i < count; i++) {
        struct edit edit = items[i];
        if (is_deletion(&edit)) {
            for (; i + 1 < count && is_deletion(&items[i + 1]); i++) {
                struct span next = items[i + 1].old;
                if (next.start < edit.old.end ||
                    next.start > str_skip(text, edit.old.end, CHAR_BLANK))
                    break;
                edit.old.end = next.end;
            }
            edit.old = with_blanks(text, edit.old);
        }
        items[edits->list.len++] = edit;
    }
}

/* A line end in an edit is saved in the same way as the file's first one. */
static const char *line_end_of(const struct decoded *decoded) {
    if (decoded->cr_line_ends)
        return "\r";
    return str_ends(str_upto(decoded->text, line_after(decoded->text, 0)), "\r\n") ? "\r\n" : "\n";
}

static bool add_encoded(struct buf *out, const struct decoded *decoded, struct str text,
                        const char *line_end) {
    for (size_t from = 0, end; from < text.len; from = end + 1) {
        end = str_find_char(text, from, '\n');
        struct str line = str_slice(text, from, end);
        if (end < text.len && str_is(str_of(line_end), "\r\n"))
            str_drop(&line, "\r");
        if (!decoded_encode(decoded, out, line) ||
            (end < text.len && !decoded_encode(decoded, out, str_of(line_end))))
            return false;
    }
    return true;
}

bool edits_encode(struct edits *edits, const struct source *source, size_t *invalid) {
    const struct decoded *decoded = &source->decoded;
    const char *line_end = line_end_of(decoded);
    struct buf texts = {0};
    struct saved_place place = decoded_start(decoded);
    bool ok = true;
    for (size_t i = 0; ok && i < edits->list.len; i++) {
        struct edit *edit = &edits->list.items[i];
        struct edit saved = {.new.start = texts.len};
        *invalid = edit->old.start;
        ok = decoded_locate(decoded, source->file.bytes, &place, edit->old, &saved.old) &&
             add_encoded(&texts, decoded, edits_text(edits, edit), line_end);
        saved.new.end = texts.len;
        *edit = saved;
    }
    buf_free(&edits->texts);
    edits->texts = texts;
    return ok;
}

void edits_apply(struct buf *out, const struct edits *edits, struct range indexes, struct str text,
                 struct span within) {
    assert(within.end <= text.len && indexes.end <= edits->list.len);
    for (size_t i = indexes.start; i < indexes.end; i++) {
        const struct edit *edit = &edits->list.items[i];
        assert(within.start <= edit->old.start && edit->old.end <= within.end);
        buf_add(out, str_slice(text, within.start, edit->old.start));
        buf_add(out, edits_text(edits, edit));
        within.start = edit->old.end;
    }
    buf_add(out, str_at(text, within));
}

void edits_free(struct edits *edits) {
    free(edits->list.items);
    buf_free(&edits->texts);
}
