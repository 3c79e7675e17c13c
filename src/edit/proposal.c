#include "llgrep/edit/proposal.h"

#include "llgrep/base/find.h"
#include "llgrep/base/quote.h"

void proposal_say(struct proposal *proposal, struct buf *list, size_t offset, const char *format,
                  ...) {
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

void proposal_free(struct proposal *proposal) {
    edits_free(&proposal->edits);
    buf_free(&proposal->refusals);
    buf_free(&proposal->notes);
}
