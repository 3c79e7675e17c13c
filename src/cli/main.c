#include "llgrep/base/console.h"
#include "llgrep/base/quote.h"
#include "llgrep/cli/help.h"
#include "llgrep/cli/run.h"
#include "llgrep/cli/suite.h"

/* This command line with --update, ready for a shell. */
static const char *with_update(struct buf *command, size_t count, char **words) {
    for (size_t i = 0; i < count; i++) {
        buf_add_string(command, i > 0 ? " " : "");
        quote_shell(command, str_of(words[i]));
        buf_add_string(command, i == 0 ? " --update" : "");
    }
    return buf_string(command);
}

static enum status act(const struct options *options, const char *update_command) {
    struct buf text = {0};
    switch (options->action) {
    case ACTION_SEARCH:
    case ACTION_FILES:
    case ACTION_CHECK:
    case ACTION_RATCHET:
    case ACTION_FORBID:
        return run(options, &(struct setting){.update_command = update_command});
    case ACTION_SUITE:
        return suite_run(options, update_command);
    case ACTION_COMPLETIONS:
        help_completions(&text, options->subject);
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
    if (options_parse(&options, (size_t)argc, argv, NULL))
        status = act(&options, with_update(&command, (size_t)argc, argv));
    buf_free(&command);
    options_free(&options);
    console_close();
    return (int)status;
}
