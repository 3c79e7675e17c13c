#include "llgrep/cli/validate.h"

#include "llgrep/os/diag.h"

static bool is_dash(const char *word) {
    return word && strcmp(word, "-") == 0;
}

static size_t count_dashes(const word_vec *words) {
    size_t count = 0;
    for (size_t i = 0; i < words->len; i++)
        if (is_dash(words->items[i]))
            count++;
    return count;
}

/* A second reader would find standard input empty. */
static bool check_standard_input(const struct options *options, bool in_suite) {
    const struct input_options *inputs = &options->inputs;
    size_t searched = count_dashes(&inputs->paths);
    size_t readers = searched + count_dashes(&inputs->lists) + count_dashes(&options->query.lists) +
                     count_dashes(&options->query.examples);
    if (is_dash(inputs->patch))
        readers++;
    if (options->action.kind == ACTION_SUITE && is_dash(options->action.subject))
        readers++;
    if (readers > 0 && in_suite)
        return diag_error("a line of a suite cannot read standard input");
    if (readers > 1)
        return diag_error("standard input (-) can be read only once");
    if (searched > 0 && (options->action.kind == ACTION_RATCHET || inputs->patch))
        return diag_error("%s needs files, not standard input",
                          inputs->patch ? "--added-in" : "--ratchet");
    return true;
}

static bool check_revisions(const struct options *options, const struct options *outer) {
    const struct input_options *inputs = &options->inputs;
    const struct revisions *own = &inputs->revisions;
    bool stores = action_info(options->action.kind)->stores;
    if (own->staged && own->rev)
        return diag_error("give only one of --staged and --rev");
    if (revisions_compare(own) && (stores || options->action.update))
        return diag_error(
            "--since and --staged go with a search, --forbid or --lint; never with --check, "
            "--ratchet or --update");
    if (outer && revisions_given(own) &&
        (revisions_given(&outer->inputs.revisions) || outer->inputs.patch))
        return diag_error("both this line and the suite name a change or a revision");

    const struct revisions *revisions =
        outer && !revisions_given(own) ? &outer->inputs.revisions : own;
    if (revisions_given(revisions) && inputs->patch)
        return diag_error("--added-in does not go with --since, --staged or --rev");
    if (revisions_given(revisions) && count_dashes(&inputs->paths) > 0)
        return diag_error("--since, --staged and --rev need files, not standard input");
    if (revisions_compare(revisions) && inputs->filter.follow && !stores)
        return diag_error("--follow does not go with --since or --staged; give the link as a PATH");
    return true;
}

static bool names_change(const struct options *options) {
    return options->inputs.patch || revisions_compare(&options->inputs.revisions);
}

/* Whether only a change is searched: its own, or that of its suite. */
static bool is_narrowed(const struct options *options, const struct options *outer) {
    return names_change(options) ||
           (outer && names_change(outer) && !action_info(options->action.kind)->stores);
}

static bool check_gate(const struct options *options, const struct options *outer) {
    enum action kind = options->action.kind;
    const struct action_info *action = action_info(kind);
    if (outer && !action->is_gate)
        return diag_error("a line of a suite needs one of --check, --ratchet, --forbid and --lint");
    if (outer && options->output.format == FORMAT_SARIF && kind != ACTION_CHECK)
        return diag_error("a SARIF log holds one search, so a suite cannot print one");
    if (options->action.update && !action->stores && kind != ACTION_SUITE)
        return diag_error("--update goes with --check, --ratchet or --suite");
    if (options->inputs.patch && (action->stores || options->action.update))
        return diag_error(
            "--added-in goes with a search or --forbid; never with --check, --ratchet or --update");
    if (!action->is_gate)
        return true;
    if (!options_name_inputs(options) && !is_narrowed(options, outer) && kind != ACTION_LINT)
        return diag_error("a gate needs a PATH, --files-from or --added-in; for the current "
                          "directory, write '.'");
    size_t most = options->output.rows.most;
    if (most == 0 || (kind == ACTION_RATCHET && most != SIZE_MAX))
        return diag_error("-m would hide rows from this gate");
    return true;
}

static bool check_edit(const struct options *options) {
    const struct edit_options *edit = &options->action.edit;
    const struct output_options *output = &options->output;
    if (edit->kind == EDIT_NONE)
        return !edit->write || diag_error("--write goes with --replace, --rename or --fix");
    if (options->action.kind != ACTION_SEARCH)
        return diag_error(
            "--replace, --rename and --fix go with a search; never with a gate or --files");
    if (output->has_format || output->only_paths || output->only_counts)
        return diag_error(
            "--replace, --rename and --fix print a diff; never with --format, -l or -c");
    if (edit->write && (options->inputs.revisions.rev || count_dashes(&options->inputs.paths) > 0))
        return diag_error("--write edits files on disk; never with --rev or standard input");
    return true;
}

static bool check_transitions(const struct options *options, const struct options *outer) {
    const struct output_options *output = &options->output;
    if (!options->query.transitions)
        return true;
    if ((output->format != FORMAT_LISTING && output->format != FORMAT_JSON) ||
        output->only_counts || output->rows.most != SIZE_MAX)
        return diag_error(
            "--transitions prints a listing or JSON; never with another format, -c or -m");
    if (options->action.edit.kind != EDIT_NONE || options->action.kind == ACTION_RATCHET ||
        is_narrowed(options, outer))
        return diag_error("--transitions does not go with an edit, a ratchet or a change");
    return true;
}

static bool check_query(const struct options *options) {
    bool needs_query = action_info(options->action.kind)->needs_query;
    bool has_query = options_have_query(options);
    if (needs_query && !has_query)
        return diag_error(
            "no query. Usage: llgrep [OPTIONS] QUERY [PATH...]; for examples, see llgrep -h");
    if (!needs_query && has_query)
        return diag_error(options->action.kind == ACTION_FILES
                              ? "--files takes no query"
                              : "--suite takes no query and no PATH; its lines have them");
    return true;
}

bool validate_options(const struct options *options, const struct options *outer) {
    if (!check_query(options))
        return false;
    for (size_t i = 0; i < options->inputs.paths.len; i++)
        if (*options->inputs.paths.items[i] == '\0')
            return diag_error("a PATH is empty");
    return check_edit(options) && check_transitions(options, outer) &&
           check_revisions(options, outer) && check_gate(options, outer) &&
           check_standard_input(options, outer != NULL);
}
