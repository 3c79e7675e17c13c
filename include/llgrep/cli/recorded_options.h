/* The options that a baseline records, because they decide which lines match. */
#ifndef LLGREP_CLI_RECORDED_OPTIONS_H
#define LLGREP_CLI_RECORDED_OPTIONS_H

#include "llgrep/cli/options.h"

/* Adds those options in one fixed order and spelling, so that equal settings give equal text. */
void recorded_options_print(struct buf *out, const struct options *options);

#endif
