/* --suite: runs a file of gates. */
#ifndef LLGREP_CLI_SUITE_H
#define LLGREP_CLI_SUITE_H

#include "llgrep/base/status.h"
#include "llgrep/cli/options.h"

/* Runs every gate of the suite that `options` names. It changes the current directory. */
enum status suite_run(const struct options *options, const char *update_command);

#endif
