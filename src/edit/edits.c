#include "llgrep/edit/edits.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/utf8.h"

void edits_add(struct edits *edits, struct span old, struct str new) {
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
        *overlap = edit.old.start;
        if (same_place || edit.old.start < last.old.end)
            return false;
        if (!str_equal(str_at(text, edit.old), edits_text(edits, &edit)))
            edits->list.items[edits->list.len++] = edit;
        last = edit;
    }
    return true;
}

/* A line end in an edit is saved as the first one of the file is. */
static const char *line_end_of(const struct decoded *decoded) {
    if (decoded->cr_line_ends)
        return "\r";
    return str_ends(str_upto(decoded->text, line_after(decoded->text, 0)), "\r\n") ? "\r\n" : "\n";
}

bool edits_encode(struct edits *edits, const struct decoded *decoded) {
    struct buf texts = {0};
    struct str line_end = str_of(line_end_of(decoded));
    size_t offset = 0;
    size_t saved = decoded_saved_start(decoded); /* where that offset is in the bytes */
    bool ok = true;
    for (size_t i = 0; i < edits->list.len; i++) {
        struct edit *edit = &edits->list.items[i];
        struct str new = edits_text(edits, edit);
        /* In UTF-16, an edit cannot take half of a character. */
        ok = ok &&
             (!decoded->encoding ||
              utf8_is_valid(str_slice(decoded->text, offset, edit->old.start))) &&
             (!decoded->encoding || utf8_is_valid(str_at(decoded->text, edit->old)));
        size_t start =
            saved + decoded_saved_size(decoded, str_slice(decoded->text, offset, edit->old.start));
        saved = start + decoded_saved_size(decoded, str_at(decoded->text, edit->old));
        offset = edit->old.end;

        *edit = (struct edit){{start, saved}, {texts.len, 0}};
        for (size_t from = 0, end; from < new.len; from = end + 1) {
            end = str_find_char(new, from, '\n');
            ok = ok && decoded_encode(decoded, &texts, str_slice(new, from, end)) &&
                 (end == new.len || decoded_encode(decoded, &texts, line_end));
        }
        edit->new.end = texts.len;
    }
    buf_free(&edits->texts);
    edits->texts = texts;
    return ok;
}

void edits_apply(struct buf *out, const struct edits *edits, struct range indexes, struct str text,
                 struct span within) {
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
