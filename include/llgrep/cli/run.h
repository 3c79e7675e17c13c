/* One search or gate, from options to an exit status. */
#ifndef LLGREP_CLI_RUN_H
#define LLGREP_CLI_RUN_H

#include "llgrep/base/status.h"
#include "llgrep/cli/inputs.h"
#include "llgrep/cli/options.h"
#include "llgrep/gate/report.h"
#include "llgrep/input/changes.h"

/* What a run gets from the program, or from the suite that it is a line of. */
struct run_context {
    const char *update_command;
    const char *suite_dir;          /* the current directory as seen from the first one, or NULL */
    struct origin origin;           /* a suite's */
    struct annotation_queue *queue; /* a suite's, or NULL */
};

enum status run(const struct options *options, const struct run_context *context);

#endif
