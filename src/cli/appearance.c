#include "llgrep/cli/appearance.h"

#include <unistd.h>

/* With --check, the options -q and --format=github change only how the verdict is given. The output
 * that is compared with the golden stays the same. */
static enum format choose_format(const struct options *options) {
    bool checking = options->action.kind == ACTION_CHECK;
    if (options->output.quiet && !checking)
        return FORMAT_NOTHING;
    if (options->output.only_paths || options->action.kind == ACTION_FILES)
        return FORMAT_PATHS;
    if (options->output.only_counts)
        return FORMAT_COUNTS;
    return checking && options->output.format == FORMAT_GITHUB ? FORMAT_LISTING
                                                               : options->output.format;
}

static bool shows_filenames(const struct options *options, enum format format, bool one_file) {
    if (options->output.filenames != CHOICE_AUTO)
        return options->output.filenames == CHOICE_ALWAYS;
    return format == FORMAT_GREP || format == FORMAT_VIMGREP || !one_file;
}

static bool wants_colour(enum choice choice, bool on_terminal) {
    if (choice != CHOICE_AUTO)
        return choice == CHOICE_ALWAYS;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return on_terminal && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

struct style appearance_style(const struct options *options, bool one_file) {
    enum format format = choose_format(options);
    bool printed = options->action.kind != ACTION_CHECK;
    bool on_terminal = printed && isatty(STDOUT_FILENO);
    return (struct style){
        .format = format,
        .filenames = shows_filenames(options, format, one_file),
        .nul_after_path = options->output.nul_after_path,
        .compact = options->output.compact,
        .width = options->output.width,
        .colour = printed && wants_colour(options->output.colour, on_terminal),
        .terminal = on_terminal,
        .is_stored = !printed,
        .failing = options_is_gate(options),
    };
}

enum report_mode appearance_report_mode(const struct options *options) {
    if (options->output.quiet)
        return REPORT_NOTHING;
    if (options->output.annotate)
        return REPORT_AS_ANNOTATIONS;
    bool for_people =
        options->action.kind == ACTION_CHECK || choose_format(options) == FORMAT_LISTING;
    return for_people ? REPORT_ON_OUTPUT : REPORT_ON_ERROR;
}
