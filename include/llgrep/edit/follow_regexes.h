/* Makes sure that the regexes of a check still match the names that they matched before. */
#ifndef LLGREP_EDIT_FOLLOW_REGEXES_H
#define LLGREP_EDIT_FOLLOW_REGEXES_H

#include "llgrep/edit/check_line.h"
#include "llgrep/query/pattern.h"

/* What is kept from line to line. Zero is ready for use. */
struct regex_follower {
    struct map tried; /* by scope and word */
    struct engine engine;
    struct buf edited, regex, subject;
};

/* The line's own edits start at `first_edit`, and are in order. */
void follow_regexes(struct regex_follower *follower, const struct check_line *line,
                    size_t first_edit);

void regex_follower_free(struct regex_follower *follower);

#endif
