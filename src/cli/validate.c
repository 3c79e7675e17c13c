/* Which options go together. Most of these rules keep a gate from passing by accident. */
#include "llgrep/cli/options.h"

#include "llgrep/base/diag.h"

static size_t count_dashes(const word_vec *words) {
    size_t count = 0;
    for (size_t i = 0; i < words->len; i++)
        count += strcmp(words->items[i], "-") == 0;
    return count;
}

/* A second reader would find standard input empty. */
static bool check_standard_input(const struct options *options, bool in_suite) {
    size_t searched = count_dashes(&options->paths);
    size_t readers = searched + count_dashes(&options->lists);
    readers += options->patch && strcmp(options->patch, "-") == 0;
    readers += options->action == ACTION_SUITE && strcmp(options->subject, "-") == 0;
    if (readers > 0 && in_suite)
        return diag_error("a line of a suite cannot read standard input");
    if (readers > 1)
        return diag_error("standard input (-) can be read only once");
    if (searched > 0 && (options->action == ACTION_RATCHET || options->patch))
        return diag_error("%s needs files, not standard input",
                          options->patch ? "--added-in" : "--ratchet");
    return true;
}

static bool check_gate(const struct options *options, const struct options *outer) {
    enum action action = options->action;
    bool stores = action == ACTION_CHECK || action == ACTION_RATCHET;
    if (outer && !options_is_gate(options))
        return diag_error("a line of a suite needs one of --check, --ratchet and --forbid");
    if (options->update && !stores && action != ACTION_SUITE)
        return diag_error("--update goes with --check, --ratchet or --suite");
    if (options->patch && (stores || options->update))
        return diag_error(
            "--added-in goes with a search or --forbid; never with --check, --ratchet or --update");
    if (!options_is_gate(options))
        return true;
    bool patched = options->patch || (outer && outer->patch && action == ACTION_FORBID);
    if (options->paths.len == 0 && options->lists.len == 0 && !patched)
        return diag_error("a gate needs a PATH, --files-from or --added-in; for the current "
                          "directory, write '.'");
    if (options->rows.most == 0 || (action == ACTION_RATCHET && options->rows.most != SIZE_MAX))
        return diag_error("-m would hide rows from this gate");
    return true;
}

bool options_validate(const struct options *options, const struct options *outer) {
    bool needs_query = options->action != ACTION_FILES && options->action != ACTION_SUITE;
    if (needs_query && options->queries.len == 0)
        return diag_error(
            "no query. Usage: llgrep [OPTIONS] QUERY [PATH...]; for examples, see llgrep -h");
    if (!needs_query && options->queries.len > 0)
        return diag_error(options->action == ACTION_FILES
                              ? "--files takes no query"
                              : "--suite takes no query and no PATH; its lines have them");
    for (size_t i = 0; i < options->paths.len; i++)
        if (*options->paths.items[i] == '\0')
            return diag_error("a PATH is empty");
    return check_gate(options, outer) && check_standard_input(options, outer != NULL);
}
