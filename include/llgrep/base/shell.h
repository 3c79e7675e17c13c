/* Words as a POSIX shell splits them. Nothing is expanded. */
#ifndef LLGREP_BASE_SHELL_H
#define LLGREP_BASE_SHELL_H

#include "llgrep/base/buf.h"

/* Removes one word from the front of `rest` and adds it to `word` without its quoting. The word
 * ends at unquoted white space or an unquoted byte of `stops`, which has no name characters. Fails
 * if a quote is not closed. */
bool shell_take_word(struct str *rest, const char *stops, struct buf *word);

#endif
