#include "llgrep/edit/edits.h"

#include "llgrep/base/lines.h"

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
