/* One search or gate, from options to an exit status. */
#ifndef LLGREP_CLI_RUN_H
#define LLGREP_CLI_RUN_H

#include "llgrep/base/status.h"
#include "llgrep/cli/options.h"
#include "llgrep/cli/origin.h"
#include "llgrep/gate/report.h"

/* What a run gets from the program, or from the suite that it is a line of. */
struct run_context {
    const char *update_command; /* This is the command line with --update, for a gate to suggest. */
    /* The members below are zero outside a suite. */
    const char *suite_dir; /* This is its directory, as seen from where llgrep was started. */
    struct origin origin;
    struct annotation_queue *queue; /* This is NULL unless the verdicts are annotations. */
};

enum status run(const struct options *options, const struct run_context *context);

#endif
