/* What llgrep says about itself. Each adds its text to `out`. */
#ifndef LLGREP_CLI_HELP_H
#define LLGREP_CLI_HELP_H

#include "llgrep/base/buf.h"

/* The short help fits one screen. */
void help_short(struct buf *out);
void help_long(struct buf *out);
void help_version(struct buf *out);

/* Adds the completion script for "bash", "zsh" or "fish". It is made from the tables of flags and
 * fields, and completes fields until there is a query, and files after that. */
void completions_print(struct buf *out, const char *shell);

#endif
