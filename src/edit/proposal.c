#include "llgrep/edit/proposal.h"

#include "llgrep/base/find.h"
#include "llgrep/os/diag.h"

void proposal_say(struct proposal *proposal, struct buf *list, size_t offset, const char *format,
                  ...) {
    assert(offset <= proposal->file->text.len);
    if (offset < proposal->counted)
        proposal->counted = proposal->counted_lines = 0;
    proposal->counted_lines +=
        count_newlines(simd_kernels(), str_slice(proposal->file->text, proposal->counted, offset));
    proposal->counted = offset;

    buf_printf(list, "%.*s:%zu: ", STR_ARG(proposal->file->path), proposal->counted_lines + 1);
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
}
