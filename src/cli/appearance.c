#include "llgrep/cli/appearance.h"

#include <sys/stat.h>
#include <unistd.h>

/* For --check, -q and --format=github are about the verdict, and not about what is compared. */
static enum format choose_format(const struct options *options) {
    bool checking = options->action == ACTION_CHECK;
    if (options->quiet && !checking)
        return FORMAT_NOTHING;
    if (options->only_paths || options->action == ACTION_FILES)
        return FORMAT_PATHS;
    if (options->only_counts)
        return FORMAT_COUNTS;
    return checking && options->format == FORMAT_GITHUB ? FORMAT_LISTING : options->format;
}

static bool shows_filenames(const struct options *options, enum format format, bool patched) {
    if (options->filenames != CHOICE_AUTO)
        return options->filenames == CHOICE_ALWAYS;
    if (format == FORMAT_GREP || format == FORMAT_VIMGREP || options->paths.len != 1 ||
        options->lists.len > 0 || patched)
        return true;
    struct stat info;
    const char *only = options->paths.items[0];
    return strcmp(only, "-") != 0 && stat(only, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool wants_colour(enum choice choice, bool on_terminal) {
    if (choice != CHOICE_AUTO)
        return choice == CHOICE_ALWAYS;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return on_terminal && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

struct style appearance_style(const struct options *options, bool patched) {
    enum format format = choose_format(options);
    bool printed = options->action != ACTION_CHECK;
    bool on_terminal = printed && isatty(STDOUT_FILENO);
    return (struct style){
        .format = format,
        .filenames = shows_filenames(options, format, patched),
        .nul_after_path = options->nul_after_path,
        .compact = options->compact,
        .width = options->width,
        .colour = printed && wants_colour(options->colour, on_terminal),
        .terminal = on_terminal,
        .failing = options_is_gate(options),
    };
}

enum voice appearance_voice(const struct options *options) {
    if (options->quiet)
        return VOICE_SILENT;
    if (options->annotate)
        return VOICE_ANNOTATIONS;
    bool for_people = options->action == ACTION_CHECK || choose_format(options) == FORMAT_LISTING;
    return for_people ? VOICE_OUTPUT : VOICE_ERROR;
}
