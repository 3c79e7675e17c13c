/* How the options and the terminal say that output is to look. */
#ifndef LLGREP_CLI_APPEARANCE_H
#define LLGREP_CLI_APPEARANCE_H

#include "llgrep/cli/options.h"
#include "llgrep/gate/report.h"

/* The style of the rows, but for `query` and `annotation_base`. `one_file` is whether just one is
 * searched. */
struct style appearance_style(const struct options *options, bool one_file);

/* How a gate or a suite gives its verdict. */
enum report_mode appearance_report_mode(const struct options *options);

#endif
