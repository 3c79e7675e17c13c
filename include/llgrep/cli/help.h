/* What llgrep says about itself. Each adds its text to `out`. */
#ifndef LLGREP_CLI_HELP_H
#define LLGREP_CLI_HELP_H

#include "llgrep/base/buf.h"

/* One screen. */
void help_short(struct buf *out);
void help_long(struct buf *out);
void help_version(struct buf *out);

#endif
