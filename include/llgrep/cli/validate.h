/* Which options go together. Most of these rules keep a gate from passing by accident. */
#ifndef LLGREP_CLI_VALIDATE_H
#define LLGREP_CLI_VALIDATE_H

#include "llgrep/cli/options.h"

/* Fails, and says why, if the options make no sense together. For a line of a suite, `outer` holds
 * the options beside --suite; otherwise it is NULL. */
bool validate_options(const struct options *options, const struct options *outer);

#endif
