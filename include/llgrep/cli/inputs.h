/* Gathers the files and streams that the options say to search. */
#ifndef LLGREP_CLI_INPUTS_H
#define LLGREP_CLI_INPUTS_H

#include "llgrep/cli/options.h"
#include "llgrep/cli/origin.h"
#include "llgrep/input/roots.h"

/* Fills `inputs` with the files that `filter` takes. If an error leaves some files out, it reports
 * that and returns false. The other files can still be searched. */
bool inputs_gather(struct inputs *inputs, const struct options *options,
                   const struct filter *filter, const struct origin *origin);

/* Whether the options name one file or stream, and nothing else. */
bool inputs_are_one_file(const struct inputs *inputs, const struct options *options);

#endif
