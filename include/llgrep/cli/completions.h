/* The completion scripts, which are made from the tables of flags and fields. */
#ifndef LLGREP_CLI_COMPLETIONS_H
#define LLGREP_CLI_COMPLETIONS_H

#include "llgrep/base/buf.h"

/* Adds the script for "bash", "zsh" or "fish". It completes fields until there is a query, and
 * files after that. */
void completions_print(struct buf *out, const char *shell);

#endif
