/* Chooses how the output looks, from the options and the terminal. */
#ifndef LLGREP_CLI_APPEARANCE_H
#define LLGREP_CLI_APPEARANCE_H

#include "llgrep/cli/options.h"
#include "llgrep/gate/report.h"

/* The style of the rows. The caller fills in `query`, `rules` and `annotation_base`. `one_file`
 * says that just one file is searched. */
struct style appearance_style(const struct options *options, bool one_file);

/* How a gate or a suite gives its verdict. */
enum report_mode appearance_report_mode(const struct options *options);

#endif
