/* Most of these rules keep a gate from passing by accident. The tables in flags.c hold the rules
 * that depend only on which flags are given. The others depend on a value, or on the suite around a
 * line. */
#include "llgrep/cli/validate.h"

#include "llgrep/os/diag.h"

static const struct argument *find_flag(const argument_vec *given, enum flag_id id) {
    for (size_t i = 0; i < given->len; i++)
        if (given->items[i].flag->id == id)
            return &given->items[i];
    return NULL;
}

static bool refuse_for_action(const struct argument *argument, enum action kind) {
    const struct flag *flag = argument->flag;
    if (kind == ACTION_SUITE && !(flag->traits & TRAIT_NOT_IN_SUITE))
        return diag_error("%s belongs on a line of the suite, not beside --suite",
                          argument->spelling);
    struct buf names = {0};
    unsigned left = flag->with;
    for (enum action action = 0; left != 0; action++) {
        if (!(left & ACTION_BIT(action)))
            continue;
        left &= ~ACTION_BIT(action);
        if (names.len > 0)
            buf_add_string(&names, left ? ", " : " or ");
        buf_add_string(&names, action_info(action)->name);
    }
    diag_error("%s goes with %s; never with %s", argument->spelling, buf_string(&names),
               action_info(kind)->name);
    buf_free(&names);
    return false;
}

static bool check_flags(const argument_vec *given, enum action kind) {
    for (size_t i = 0; i < given->len; i++) {
        const struct argument *argument = &given->items[i];
        const struct flag *flag = argument->flag;
        if (!((flag->with | flag->idle) & ACTION_BIT(kind)))
            return refuse_for_action(argument, kind);
        if (flag->traits & TRAIT_ONCE && find_flag(given, flag->id) != argument)
            return diag_error("give %s only once", argument->spelling);
    }
    for (size_t i = 0; i < conflict_count; i++) {
        const struct argument *first = find_flag(given, conflicts[i].first);
        const struct argument *second = find_flag(given, conflicts[i].second);
        if (first && second)
            return diag_error("%s %s; never with %s", first->spelling, conflicts[i].reason,
                              second->spelling);
    }
    return true;
}

static bool check_operands(const struct options *options) {
    bool needs_query = action_info(options->action.kind)->needs_query;
    if (options->action.edit.kind == EDIT_FIX && !options_have_query(options))
        return diag_error("no query; to fix what the linter finds, write: --lint=all --fix");
    if (needs_query && !options_have_query(options))
        return diag_error(
            "no query. Usage: llgrep [OPTIONS] QUERY [PATH...]; for examples, see llgrep -h");
    if (!needs_query && options_have_query(options))
        return diag_error("--suite takes no query and no PATH; its lines have them");
    for (size_t i = 0; i < options->inputs.paths.len; i++)
        if (*options->inputs.paths.items[i] == '\0')
            return diag_error("a PATH is empty");
    return true;
}

/* Only one operand or option may read standard input, since a second would find it empty. */
static bool check_standard_input(const word_vec *paths, const argument_vec *given, bool in_suite) {
    size_t searched = 0;
    for (size_t i = 0; i < paths->len; i++)
        if (strcmp(paths->items[i], "-") == 0)
            searched++;
    if (searched == 0 && find_flag(given, FLAG_STDIN_NAME))
        return diag_error("--stdin-name names standard input, so give - as a PATH");
    size_t readers = searched;
    for (size_t i = 0; i < given->len; i++) {
        const struct argument *argument = &given->items[i];
        if (searched > 0 && argument->flag->traits & TRAIT_NEEDS_FILES)
            return diag_error("%s needs files, not standard input", argument->spelling);
        if (argument->flag->traits & TRAIT_STDIN && strcmp(argument->value, "-") == 0)
            readers++;
    }
    if (readers > 0 && in_suite)
        return diag_error("a line of a suite cannot read standard input");
    return readers <= 1 || diag_error("standard input (-) can be read only once");
}

static bool check_line_of_suite(const struct options *options, const struct options *outer) {
    const struct input_options *inputs = &options->inputs;
    bool outer_asks_git = revisions_given(&outer->inputs.revisions);
    if (!options_is_gate(options))
        return diag_error("a line of a suite needs one of --check, --ratchet, --forbid and --lint");
    if (options->output.format == FORMAT_SARIF && options->action.kind != ACTION_CHECK)
        return diag_error("a SARIF log holds one search, so a suite cannot print one");
    if (revisions_given(&inputs->revisions) ? outer_asks_git || outer->inputs.patch
                                            : outer_asks_git && inputs->patch)
        return diag_error("both this line and the suite name a change or a revision");
    return true;
}

/* A change beside --suite narrows every line, except for goldens and ratchets. */
static bool check_change(const struct options *options, const struct options *outer) {
    enum action kind = options->action.kind;
    bool inherits = outer && !action_info(kind)->stores;
    bool compares = revisions_compare(&options->inputs.revisions) ||
                    (inherits && revisions_compare(&outer->inputs.revisions));
    bool is_narrowed = compares || options->inputs.patch || (inherits && outer->inputs.patch);
    if (is_narrowed && !compares && options_convert(options))
        return diag_error("-z and --pre do not go with --added-in, because a patch has the lines "
                          "of the file itself; use --since");
    if (compares && options->inputs.filter.follow)
        return diag_error("--follow does not go with --since or --staged; give the link as a PATH");
    if (is_narrowed && options->query.transitions)
        return diag_error("--transitions does not go with a change");
    if (!is_narrowed && options_is_gate(options) && kind != ACTION_LINT &&
        !options_name_inputs(options))
        return diag_error(
            "a gate needs a PATH, --files-from, or a change such as --since=REV; for the current "
            "directory, write '.'");
    return true;
}

static bool check_output(const struct options *options) {
    enum format format = options->output.format;
    if (options->query.transitions && format != FORMAT_LISTING && format != FORMAT_JSON)
        return diag_error("--transitions prints a listing or JSON; never with another format");
    if (options_is_gate(options) && options->output.rows.most == 0)
        return diag_error("-m would hide rows from this gate");
    return true;
}

bool validate_options(const struct options *options, const argument_vec *given,
                      const struct options *outer) {
    enum action kind = options->action.kind;
    if (!check_flags(given, kind) || !check_operands(options) ||
        !check_standard_input(&options->inputs.paths, given, outer != NULL) ||
        (outer && !check_line_of_suite(options, outer)) || !check_change(options, outer) ||
        !check_output(options))
        return false;
    for (size_t i = 0; i < given->len; i++)
        if (given->items[i].flag->idle & ACTION_BIT(kind))
            diag_note("%s has no effect with %s", given->items[i].spelling,
                      action_info(kind)->name);
    if (options->inputs.uses_index && options->inputs.command.len > 0)
        diag_note("--index has no effect with --pre, whose output may change at any time");
    if (options->inputs.filter.types && options->inputs.filter.includes.len > 0)
        diag_note("-t has no effect beside a glob that includes; put the ending in the glob");
    return true;
}
