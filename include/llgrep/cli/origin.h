/* The patch or the git repository that says which files a run searches. */
#ifndef LLGREP_CLI_ORIGIN_H
#define LLGREP_CLI_ORIGIN_H

#include "llgrep/cli/options.h"
#include "llgrep/input/changes.h"

/* A plain search has neither a patch nor a history, and both are then NULL. */
struct origin {
    struct changes *patch;
    struct history *history;
    /* It was named beside --suite, so a gate without a PATH judges the whole change. */
    bool is_from_suite;
};

/* Loads what --added-in, --since, --staged and --rev ask for. Reports errors. Free the origin even
 * if this fails. */
bool origin_load(struct origin *origin, const struct input_options *options);

void origin_free(struct origin *origin);

#endif
