/* Quick tests of whether a text has all the words that every match of a pattern needs. */
#ifndef LLGREP_MATCH_INST_WORDS_H
#define LLGREP_MATCH_INST_WORDS_H

#include "llgrep/match/matcher.h"

/* Whether `text` has them anywhere, comments included. */
bool words_are_in(const struct finder *finder, struct str text);

/* Whether the finder's document has them outside comments. Many tests have a word only in their
 * CHECK lines, and so need no outline. */
bool words_are_in_code(const struct finder *finder);

/* Whether one part of an MLIR file has them outside its comment lines. */
bool words_are_in_part(const struct finder *finder, struct str part);

#endif
