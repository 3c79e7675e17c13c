#include "llgrep/edit/proposal.h"

#include "llgrep/base/find.h"
#include "llgrep/os/diag.h"

/* Messages come in any order, so the lines are counted once, as far as they are needed. */
size_t proposal_line_at(struct proposal *proposal, size_t offset) {
    enum {
        STRIDE = 4096
    };
    struct str text = proposal->file->text;
    assert(offset <= text.len);
    while (proposal->lines_before.len <= offset / STRIDE) {
        size_t end = proposal->lines_before.len * STRIDE;
        size_t lines = end == 0
                           ? 0
                           : *VEC_LAST(&proposal->lines_before) +
                                 count_newlines(simd_kernels(), str_slice(text, end - STRIDE, end));
        VEC_PUSH(&proposal->lines_before, lines);
    }
    return 1 + proposal->lines_before.items[offset / STRIDE] +
           count_newlines(simd_kernels(), str_slice(text, offset - offset % STRIDE, offset));
}

void proposal_say(struct proposal *proposal, struct buf *list, size_t offset, const char *format,
                  ...) {
    buf_printf(list, "%.*s:%zu: ", STR_ARG(proposal->file->path),
               proposal_line_at(proposal, offset));
    va_list args;
    va_start(args, format);
    buf_vprintf(list, format, args);
    va_end(args);
    buf_add_char(list, '\0');
}

void proposal_finish(struct proposal *proposal) {
    const struct file_rows *file = proposal->file;
    size_t place;
    if (!edits_settle(&proposal->edits, file->text, &place)) {
        proposal_say(proposal, &proposal->refusals, place,
                     "two matches overlap, so the file is left alone. Put a term that is only a "
                     "condition into has(...)");
        proposal->edits.list.len = 0;
    } else if (!edits_encode(&proposal->edits, file->source, &place)) {
        proposal_say(proposal, &proposal->refusals, place,
                     "the edit cannot be saved in %s, since the old or the new text has a broken "
                     "character; the file is left alone",
                     file->source->decoded.encoding);
        proposal->edits.list.len = 0;
    }
    proposal->file = NULL;
}

bool proposal_report(const struct proposal *proposal) {
    struct str message;
    for (struct str rest = buf_str(&proposal->refusals); str_take_field(&rest, '\0', &message);)
        diag_error("%.*s", STR_ARG(message));
    for (struct str rest = buf_str(&proposal->notes); str_take_field(&rest, '\0', &message);)
        diag_note("%.*s", STR_ARG(message));
    return proposal->refusals.len == 0;
}

void proposal_free(struct proposal *proposal) {
    edits_free(&proposal->edits);
    buf_free(&proposal->refusals);
    buf_free(&proposal->notes);
    free(proposal->lines_before.items);
}
