/* What the options say to search. */
#ifndef LLGREP_CLI_INPUTS_H
#define LLGREP_CLI_INPUTS_H

#include "llgrep/cli/options.h"
#include "llgrep/input/changes.h"
#include "llgrep/input/roots.h"

/* The patch or the repository that a run's files come from. Both may be NULL. */
struct origin {
    const struct changes *patch;
    const struct history *history;
    bool is_suites; /* The suite has loaded it, so a gate without a PATH judges the whole change. */
};

/* Fills `inputs` with what `filter` takes. Fails if an error, which it reports, has left some files
 * out; the rest can still be searched. */
bool inputs_gather(struct inputs *inputs, const struct options *options,
                   const struct filter *filter, const struct origin *origin);

/* Whether the options name one file or stream, and nothing else. */
bool inputs_are_one_file(const struct inputs *inputs, const struct options *options);

#endif
