#include "llgrep/cli/origin.h"

#include "llgrep/base/mem.h"

bool origin_load(struct origin *origin, const struct input_options *options) {
    if (options->patch) {
        origin->patch = mem_alloc(1, sizeof *origin->patch);
        return changes_load(origin->patch, options->patch);
    }
    if (revisions_given(&options->revisions)) {
        origin->history = mem_alloc(1, sizeof *origin->history);
        return history_load(origin->history, &options->revisions, options->threads);
    }
    return true;
}

void origin_free(struct origin *origin) {
    if (origin->patch)
        changes_free(origin->patch);
    if (origin->history)
        history_free(origin->history);
    free(origin->patch);
    free(origin->history);
}
