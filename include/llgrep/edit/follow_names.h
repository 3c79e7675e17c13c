/* Follows renames into the literal names of a check. */
#ifndef LLGREP_EDIT_FOLLOW_NAMES_H
#define LLGREP_EDIT_FOLLOW_NAMES_H

#include "llgrep/edit/check_line.h"

/* What is kept from line to line. Zero is ready for use. */
struct name_follower {
    bool is_ready;
    struct map keywords;  /* the words of the file's code */
    struct map new_names; /* by scope, sigil and name: the index of the symbol that is to get it */
    struct buf decoded, renamed, spelled;
};

void follow_names(struct name_follower *follower, const struct check_line *line);

void name_follower_free(struct name_follower *follower);

#endif
