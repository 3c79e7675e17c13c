#include "llgrep/cli/inputs.h"

#include "llgrep/base/diag.h"

#include <unistd.h>

static void avoid_outputs(struct search *search, const struct options *options) {
    struct stat info;
    if (fstat(STDOUT_FILENO, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&search->outputs, file_id_of(&info));
    if (options_is_gate(options) && stat(options->subject, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&search->outputs, file_id_of(&info));
}

static bool add_list(struct search *search, const char *list) {
    size_t before = search->roots.len;
    if (!roots_add_list(&search->roots, list, search->filter))
        return false;
    if (search->roots.len > before)
        return true;
    if (search->needs_files)
        return diag_error("%s: the list names no file to search", source_name(list));
    diag_note("%s: the list names no file to search", source_name(list));
    return true;
}

static void add_current_directory(struct search *search) {
    struct stat info;
    if (fstat(STDIN_FILENO, &info) == 0 && S_ISFIFO(info.st_mode))
        diag_note("searching the current directory; to search standard input, give - as the PATH");
    roots_add(&search->roots, ROOT_OPERAND, str_copy(str_of("")), ".");
}

bool inputs_gather(struct search *search, const struct options *options,
                   const struct changes *patch) {
    avoid_outputs(search, options);
    for (size_t i = 0; i < options->paths.len; i++) {
        const char *path = options->paths.items[i];
        roots_add(&search->roots, strcmp(path, "-") == 0 ? ROOT_STDIN : ROOT_OPERAND,
                  str_copy(str_of(source_name(path))), NULL);
    }
    bool complete = true;
    for (size_t i = 0; i < options->lists.len; i++)
        complete &= add_list(search, options->lists.items[i]);

    bool unspecified = options->paths.len == 0 && options->lists.len == 0;
    if (patch && (search->roots.len > 0 || unspecified))
        complete &= changes_restrict(patch, search);
    else if (unspecified)
        add_current_directory(search);
    return complete;
}
