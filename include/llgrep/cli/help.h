/* What llgrep says about itself. Each function adds its text to `out`. */
#ifndef LLGREP_CLI_HELP_H
#define LLGREP_CLI_HELP_H

#include "llgrep/base/buf.h"

/* The short help fits one screen. */
void help_short(struct buf *out);
void help_long(struct buf *out);
void help_version(struct buf *out);

/* Adds `refs: defs: uses:` and so on. */
void help_field_names(struct buf *out);

#endif
