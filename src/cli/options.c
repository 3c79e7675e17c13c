#include "llgrep/cli/options.h"

const struct action_info *action_info(enum action action) {
    static const struct action_info actions[] = {
        [ACTION_SEARCH] = {"a search", .needs_query = true},
        [ACTION_EDIT] = {"an edit (--replace, --rename, --delete or --fix)", .needs_query = true},
        [ACTION_FILES] = {.name = "--files"},
        [ACTION_CHECK] = {"--check", .needs_query = true, .is_gate = true, .stores = true},
        [ACTION_RATCHET] = {"--ratchet", .needs_query = true, .is_gate = true, .stores = true},
        [ACTION_FORBID] = {"--forbid", .needs_query = true, .is_gate = true},
        [ACTION_LINT] = {"--lint", .needs_query = true, .is_gate = true},
        [ACTION_SUITE] = {.name = "--suite"},
        [ACTION_COMPLETIONS] = {.is_informational = true},
        [ACTION_SHORT_HELP] = {.is_informational = true},
        [ACTION_HELP] = {.is_informational = true},
        [ACTION_VERSION] = {.is_informational = true},
    };
    assert(action < COUNT_OF(actions));
    return &actions[action];
}

void options_free(struct options *options) {
    free(options->query.texts.items);
    free(options->query.lists.items);
    free(options->query.examples.items);
    free(options->query.defines.items);
    free(options->inputs.paths.items);
    free(options->inputs.lists.items);
    string_vec_free(&options->inputs.command);
    filter_free(&options->inputs.filter);
}
