/* One search or gate, from options to an exit status. */
#ifndef LLGREP_CLI_RUN_H
#define LLGREP_CLI_RUN_H

#include "llgrep/cli/options.h"
#include "llgrep/gate/gate.h"
#include "llgrep/search/changes.h"

/* What surrounds the run. */
struct setting {
    const char *update_command;
    const char *annotation_dir;    /* the current directory as seen from the first one, or NULL */
    const struct changes *changes; /* a suite's patch, or NULL */
};

/* How a gate speaks. Standard output is used only if it is `for_people`. */
enum voice run_voice(const struct options *options, bool for_people);

enum status run(const struct options *options, const struct setting *setting);

#endif
