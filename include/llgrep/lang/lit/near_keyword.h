/* Lines that were meant to start with one of lit's keywords, and do not. */
#ifndef LLGREP_LANG_LIT_NEAR_KEYWORD_H
#define LLGREP_LANG_LIT_NEAR_KEYWORD_H

#include "llgrep/base/str.h"

struct near_keyword {
    const char *keyword; /* without its colon */
    size_t len;          /* the length of what was written in its place, with any colon */
};

/* Whether `text`, a line's content after its comment marker, is such a line. `has_command` is
 * whether the caller knows that a command follows the first word, as after a RUN line with a
 * backslash. */
bool lit_near_keyword(struct str text, bool has_command, struct near_keyword *found);

/* Whether `text` has a RUN line, or a near miss of one. */
bool lit_is_test(struct str text);

#endif
