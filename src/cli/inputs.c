#include "llgrep/cli/inputs.h"

#include "llgrep/input/list.h"
#include "llgrep/input/narrow.h"
#include "llgrep/os/diag.h"

#include <unistd.h>

static void avoid_outputs(struct inputs *inputs, const struct action_options *action) {
    struct stat info;
    if (fstat(STDOUT_FILENO, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&inputs->outputs, file_id_of(&info));
    if (action_info(action->kind)->stores && stat(action->subject, &info) == 0 &&
        S_ISREG(info.st_mode))
        VEC_PUSH(&inputs->outputs, file_id_of(&info));
}

static void add_current_directory(struct inputs *inputs, const struct query_options *query) {
    struct stat info;
    if (query->examples.len == 0 && fstat(STDIN_FILENO, &info) == 0 && S_ISFIFO(info.st_mode))
        diag_note("searching the current directory; to search standard input, give - as the PATH");
    roots_add(&inputs->roots, ROOT_OPERAND, str_copy(str_of("")), ".");
}

bool inputs_gather(struct inputs *inputs, const struct options *options,
                   const struct changes *patch) {
    const struct input_options *given = &options->inputs;
    *inputs = (struct inputs){.filter = &given->filter, .required = options_is_gate(options)};
    avoid_outputs(inputs, &options->action);
    for (size_t i = 0; i < given->paths.len; i++) {
        const char *path = given->paths.items[i];
        roots_add(&inputs->roots, strcmp(path, "-") == 0 ? ROOT_STDIN : ROOT_OPERAND,
                  str_copy(str_of(file_operand_name(path))), NULL);
    }
    bool complete = true;
    for (size_t i = 0; i < given->lists.len; i++)
        complete &= list_add_roots(inputs, given->lists.items[i]);

    bool unspecified = !options_name_inputs(options);
    if (patch && (inputs->roots.len > 0 || unspecified))
        complete &= narrow_to_changes(inputs, patch);
    else if (unspecified)
        add_current_directory(inputs, &options->query);
    return complete;
}
