/* What the options say to search. */
#ifndef LLGREP_CLI_INPUTS_H
#define LLGREP_CLI_INPUTS_H

#include "llgrep/cli/options.h"
#include "llgrep/search/changes.h"

/* Fills the `roots` and `outputs` of `search`, narrowed to `patch` unless that is NULL. Fails if
 * an error, which it reports, has left some files out; the rest can still be searched. */
bool inputs_gather(struct search *search, const struct options *options,
                   const struct changes *patch);

#endif
