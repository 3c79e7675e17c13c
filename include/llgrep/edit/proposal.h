/* What --replace, --rename, --delete or --fix makes of one file's matches. */
#ifndef LLGREP_EDIT_PROPOSAL_H
#define LLGREP_EDIT_PROPOSAL_H

#include "llgrep/edit/edits.h"
#include "llgrep/search/sink.h"

/* Set `file`, `template` and `with_checks`, and zero the rest. */
struct proposal {
    const struct file_rows *file;
    const char *template;
    bool with_checks;   /* For --delete, a live check that names a global uses it. */
    struct edits edits; /* Their offsets are in the decoded text, until `proposal_finish`. */
    struct buf refusals, notes; /* Each message has a NUL after it. */
    VEC(size_t) lines_before;   /* `proposal_line_at` keeps its counts here. */
};

typedef void propose_function(struct proposal *proposal);

/* --replace gives the edits of each match, and --fix those of each finding. */
propose_function propose_replacements, propose_fixes;

/* The number of the line that holds `offset`. */
size_t proposal_line_at(struct proposal *proposal, size_t offset);

/* Adds a message about the line that holds `offset` to one of the two lists. */
void proposal_say(struct proposal *proposal, struct buf *list, size_t offset, const char *format,
                  ...) PRINTF_LIKE(4, 5);

/* Turns the edits into sorted edits of the file's bytes, or drops them all with a refusal. After
 * this the proposal no longer needs its file. */
void proposal_finish(struct proposal *proposal);

/* Prints the messages. Returns false if any is a refusal. */
bool proposal_report(const struct proposal *proposal);

void proposal_free(struct proposal *proposal);

#endif
