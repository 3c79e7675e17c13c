/* One search or gate, from options to an exit status. */
#ifndef LLGREP_CLI_RUN_H
#define LLGREP_CLI_RUN_H

#include "llgrep/base/status.h"
#include "llgrep/cli/options.h"
#include "llgrep/search/changes.h"

/* What surrounds the run. */
struct setting {
    const char *update_command;
    const char *annotation_dir;    /* the current directory as seen from the first one, or NULL */
    const struct changes *changes; /* a suite's patch, or NULL */
};

enum status run(const struct options *options, const struct setting *setting);

#endif
