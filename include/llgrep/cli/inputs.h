/* What the options say to search. */
#ifndef LLGREP_CLI_INPUTS_H
#define LLGREP_CLI_INPUTS_H

#include "llgrep/cli/options.h"
#include "llgrep/input/changes.h"
#include "llgrep/input/roots.h"

/* Fills `inputs`, narrowed to `patch` unless that is NULL. Fails if an error, which it reports, has
 * left some files out; the rest can still be searched. */
bool inputs_gather(struct inputs *inputs, const struct options *options,
                   const struct changes *patch);

#endif
