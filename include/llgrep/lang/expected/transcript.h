/* The code that one FileCheck command expects, label by label. A variable is one value from its
 * definition to its next, so a chain of instructions can be followed through the checks. */
#ifndef LLGREP_LANG_EXPECTED_TRANSCRIPT_H
#define LLGREP_LANG_EXPECTED_TRANSCRIPT_H

#include "llgrep/lang/expected/mend.h"

/* Zero is ready to be started, and starting again reuses the memory. */
struct transcript {
    const directive_vec *directives;
    size_t next; /* This is the index of the first directive that has not been read. */
    struct mender mender;
    span_vec absent; /* These lines of the draft come from `-NOT` directives. */
};

/* Borrows `directives`, which lie in `test` and are to be read as code of that language. */
void transcript_start(struct transcript *transcript, struct str test,
                      const directive_vec *directives, enum language_id language);

/* Goes on to the checks from the next label to the one after it. Returns false at the end. */
bool transcript_next(struct transcript *transcript);

/* Those checks as plain code, which has every word that their instructions have. */
static inline struct str transcript_text(const struct transcript *transcript) {
    return buf_str(&transcript->mender.draft.text);
}

/* Reads their instructions. The text of each lexeme lies in the test, and is empty for one that a
 * check leaves out. The body is valid until the transcript goes on. */
void transcript_read(struct transcript *transcript, struct body *body);

void transcript_free(struct transcript *transcript);

#endif
