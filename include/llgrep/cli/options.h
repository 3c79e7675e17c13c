/* A command line, understood. It borrows the arguments. */
#ifndef LLGREP_CLI_OPTIONS_H
#define LLGREP_CLI_OPTIONS_H

#include "llgrep/lang/layout.h"
#include "llgrep/output/style.h"
#include "llgrep/query/term.h"
#include "llgrep/search/filter.h"

enum action {
    ACTION_SEARCH,
    ACTION_FILES,
    ACTION_CHECK,
    ACTION_RATCHET,
    ACTION_FORBID,
    ACTION_SUITE,
    /* These ignore the rest of the command line. */
    ACTION_COMPLETIONS,
    ACTION_SHORT_HELP,
    ACTION_HELP,
    ACTION_VERSION,
};

enum choice {
    CHOICE_AUTO,
    CHOICE_ALWAYS,
    CHOICE_NEVER,
};

typedef VEC(const char *) word_vec;

struct options {
    enum action action;
    const char *subject; /* the action's file, or its shell */
    bool update;
    const char *patch;

    word_vec queries, paths, lists;
    struct term_options terms;
    struct filter filter;
    enum language language;

    enum format format;
    bool annotate; /* a gate gives its verdict as annotations */
    bool only_paths, only_counts, quiet;
    enum choice filenames, colour;
    bool compact, nul_after_path;
    size_t width;
    struct row_options rows;

    size_t threads;
    bool stats;
};

/* Reads the arguments, of which the first is the program's name. For a line of a suite, `outer`
 * holds the options beside --suite; otherwise it is NULL. Reports errors. Free either way. */
bool options_parse(struct options *options, size_t count, char **words,
                   const struct options *outer);

/* Whether the action is one gate. */
static inline bool options_is_gate(const struct options *options) {
    return options->action >= ACTION_CHECK && options->action <= ACTION_FORBID;
}

/* Adds the options that decide which lines match, in the form that baselines store. */
void options_describe_matching(struct buf *out, const struct options *options);

void options_free(struct options *options);

/* For options_parse: fails, and says why, if the options make no sense together. */
bool options_validate(const struct options *options, const struct options *outer);

#endif
