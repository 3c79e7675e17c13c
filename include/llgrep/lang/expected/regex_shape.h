/* Tells from the text of a regex in a check what kind of code it stands for. */
#ifndef LLGREP_LANG_EXPECTED_REGEX_SHAPE_H
#define LLGREP_LANG_EXPECTED_REGEX_SHAPE_H

#include "llgrep/base/buf.h"

/* If the regex matches only fixed punctuation or blanks, as `\[`, `[[]`, ` +` and `$` do, adds that
 * text and returns true. */
bool regex_spell_punctuation(struct buf *out, struct str regex);

/* The sigil that its matches start with, as `%` for `%[0-9]+`, or NUL. */
char regex_sigil(struct str regex);

/* Whether it seems able to match `c`, as `.*` and `[^)]+` can match a blank or a comma. */
bool regex_may_take(struct str regex, char c);

#endif
