#include "llgrep/cli/inputs.h"

#include "llgrep/base/path.h"
#include "llgrep/input/dump_folder.h"
#include "llgrep/input/git/select.h"
#include "llgrep/input/narrow.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <unistd.h>

/* A search must not read the file that its own output goes to, or its golden or baseline. */
static void avoid_outputs(struct inputs *inputs, const struct action_options *action) {
    struct stat info;
    if (fstat(STDOUT_FILENO, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&inputs->outputs, file_id_of(&info));
    if (action_info(action->kind)->stores && stat(action->subject, &info) == 0 &&
        S_ISREG(info.st_mode))
        VEC_PUSH(&inputs->outputs, file_id_of(&info));
}

static void add_standard_input(struct inputs *inputs, const char *name) {
    struct root *root =
        roots_add(&inputs->roots, ROOT_STDIN, str_copy(str_of(name ? name : STDIN_NAME)), NULL);
    root->location = name;
}

static void add_current_directory(struct inputs *inputs, const struct query_options *query) {
    struct stat info;
    if (query->examples.len + query->lists.len == 0 && fstat(STDIN_FILENO, &info) == 0 &&
        S_ISFIFO(info.st_mode))
        diag_note("searching the current directory; to search standard input, give - as the PATH");
    roots_add(&inputs->roots, ROOT_OPERAND, str_copy(str_of("")), ".");
}

/* Without a PATH, git is asked about the current directory, or for a suite about the whole tree. */
static void add_implied_root(struct inputs *inputs, const struct origin *origin) {
    const char *top = origin->history->repository.top;
    char *here = origin->is_from_suite && top ? locate_absolute(".") : NULL;
    char *path = here ? path_relative(str_of(here), str_of(top)) : str_copy(str_of(""));
    roots_add(&inputs->roots, ROOT_OPERAND, path, *path ? NULL : ".")->is_implied = true;
    free(here);
}

static void account_for_change(const struct inputs *inputs) {
    struct passed_over passed = {0};
    for (size_t i = 0; i < inputs->roots.len; i++) {
        passed.mlir |= inputs->roots.items[i].passed.mlir;
        passed.packed |= inputs->roots.items[i].passed.packed;
    }
    if (inputs->required && inputs->versions.len == 0)
        diag_note("the change has no file to search%s", passed_over_advice(passed));
    else
        *inputs->left_out_mlir |= passed.mlir;
}

/* The goldens and ratchets of a suite judge all files, whatever has changed. */
static bool ask_git(struct inputs *inputs, const struct options *options,
                    const struct origin *origin) {
    const struct revisions *revisions = &origin->history->revisions;
    bool only_changes = revisions_compare(revisions) && !action_info(options->action.kind)->stores;
    if (!only_changes && !revisions->rev)
        return true;
    if (!options_name_inputs(options))
        add_implied_root(inputs, origin);
    bool ok = select_versions(inputs, origin->history, only_changes);
    if (ok && only_changes)
        account_for_change(inputs);
    return ok;
}

bool inputs_gather(struct inputs *inputs, const struct options *options,
                   const struct filter *filter, const struct origin *origin) {
    const struct input_options *given = &options->inputs;
    *inputs =
        (struct inputs){.filter = filter,
                        .defines = &options->query.defines,
                        .required = options_is_gate(options),
                        .only_listed = options->action.kind == ACTION_FILES && !given->filter.lit,
                        .is_for_edit = options->action.kind == ACTION_EDIT,
                        .will_be_written = options->action.edit.write,
                        .left_out_mlir = mem_alloc(1, sizeof(bool))};
    avoid_outputs(inputs, &options->action);
    for (size_t i = 0; i < given->paths.len; i++) {
        const char *path = given->paths.items[i];
        if (strcmp(path, "-") == 0)
            add_standard_input(inputs, given->stdin_name);
        else
            roots_add(&inputs->roots, ROOT_OPERAND, str_copy(str_of(path)), NULL);
    }
    bool complete = true;
    for (size_t i = 0; i < given->lists.len; i++)
        complete &= list_add_roots(inputs, given->lists.items[i]);

    bool unspecified = !options_name_inputs(options);
    if (origin->history)
        complete &= ask_git(inputs, options, origin);
    else if (origin->patch && (inputs->roots.len > 0 || unspecified))
        complete &= narrow_to_changes(inputs, origin->patch);
    else if (unspecified)
        add_current_directory(inputs, &options->query);
    if (options->query.transitions)
        dump_folders_expand(inputs);
    return complete;
}

bool inputs_are_one_file(const struct inputs *inputs, const struct options *options) {
    const struct input_options *given = &options->inputs;
    if (given->paths.len != 1 || given->lists.len > 0 || inputs->has_dump_folder ||
        (inputs->is_narrowed && !inputs->blobs))
        return false;
    const struct root *root = &inputs->roots.items[0];
    if (root->kind == ROOT_VERSIONS)
        return !root->is_directory;
    return root->kind == ROOT_STDIN || !is_directory(root->location);
}
