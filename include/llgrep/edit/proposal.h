/* What --replace, --rename or --fix makes of one file's rows. */
#ifndef LLGREP_EDIT_PROPOSAL_H
#define LLGREP_EDIT_PROPOSAL_H

#include "llgrep/edit/edits.h"
#include "llgrep/search/sink.h"

/* Set `file` and `template`, and zero the rest. */
struct proposal {
    const struct file_rows *file;
    const char *template;
    struct edits edits;            /* of its text */
    struct buf refusals;           /* messages, each with a NUL after it */
    struct buf notes;              /* likewise */
    size_t counted, counted_lines; /* an offset, and the lines before it */
};

typedef void propose_function(struct proposal *proposal);

/* Adds a message about the line that holds `offset` to one of the two lists. */
void proposal_say(struct proposal *proposal, struct buf *list, size_t offset, const char *format,
                  ...) PRINTF_LIKE(4, 5);

void proposal_free(struct proposal *proposal);

#endif
