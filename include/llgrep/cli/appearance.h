/* How the options and the terminal say that output is to look. */
#ifndef LLGREP_CLI_APPEARANCE_H
#define LLGREP_CLI_APPEARANCE_H

#include "llgrep/cli/options.h"
#include "llgrep/gate/report.h"

/* The style of the rows, but for `query` and `annotation_base`. `patched` is whether a patch
 * chooses the files. */
struct style appearance_style(const struct options *options, bool patched);

/* How a gate or a suite gives its verdict. */
enum report_mode appearance_report_mode(const struct options *options);

#endif
