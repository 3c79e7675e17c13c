/* Checks that the options of a command line go together. */
#ifndef LLGREP_CLI_VALIDATE_H
#define LLGREP_CLI_VALIDATE_H

#include "llgrep/cli/arguments.h"
#include "llgrep/cli/options.h"

/* Reports an error and returns false if the `given` flags make no sense together. Otherwise it
 * prints a note for each that has no effect. `outer` is as for `command_line_parse`. */
bool validate_options(const struct options *options, const argument_vec *given,
                      const struct options *outer);

#endif
