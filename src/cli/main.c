/* llgrep searches, lints and edits LLVM IR, MIR and MLIR.
 *
 * Data flows one way: options, query, inputs, documents, matches, rows, and then print, judge or
 * edit. docs/architecture.md says which folder does what, and has the glossary. */
#include "llgrep/base/quote.h"
#include "llgrep/cli/command_line.h"
#include "llgrep/cli/completions.h"
#include "llgrep/cli/help.h"
#include "llgrep/cli/run.h"
#include "llgrep/cli/suite.h"
#include "llgrep/os/console.h"

/* Returns this command line with --update added, quoted for a shell. */
static const char *with_update(struct buf *command, size_t count, char **words) {
    for (size_t i = 0; i < count; i++) {
        buf_add_string(command, i > 0 ? " " : "");
        quote_shell(command, str_of(words[i]));
        buf_add_string(command, i == 0 ? " --update" : "");
    }
    return buf_string(command);
}

static enum status act(const struct options *options, const char *update_command) {
    if (options->action.update || options->action.edit.write)
        console_outlive_output();
    struct buf text = {0};
    switch (options->action.kind) {
    case ACTION_SEARCH:
    case ACTION_EDIT:
    case ACTION_FILES:
    case ACTION_CHECK:
    case ACTION_RATCHET:
    case ACTION_FORBID:
    case ACTION_LINT:
        return run(options, &(struct run_context){.update_command = update_command});
    case ACTION_SUITE:
        return suite_run(options, update_command);
    case ACTION_COMPLETIONS:
        completions_print(&text, options->action.subject);
        break;
    case ACTION_SHORT_HELP:
        help_short(&text);
        break;
    case ACTION_HELP:
        help_long(&text);
        break;
    case ACTION_VERSION:
        help_version(&text);
        break;
    }
    console_write(buf_str(&text));
    buf_free(&text);
    return STATUS_SUCCESS;
}

int main(int argc, char **argv) {
    console_open();
    struct options options;
    struct buf command = {0};
    enum status status = STATUS_ERROR;
    if (command_line_parse(&options, (size_t)argc, argv, NULL))
        status = act(&options, with_update(&command, (size_t)argc, argv));
    buf_free(&command);
    options_free(&options);
    console_close();
    return (int)status;
}
