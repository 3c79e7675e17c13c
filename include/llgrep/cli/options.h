/* What a command line asks for. The strings point into the arguments. */
#ifndef LLGREP_CLI_OPTIONS_H
#define LLGREP_CLI_OPTIONS_H

#include "llgrep/edit/editor.h"
#include "llgrep/input/filter.h"
#include "llgrep/input/git/history.h"
#include "llgrep/lang/host.h"
#include "llgrep/lang/lit/substitute.h"
#include "llgrep/output/style.h"
#include "llgrep/query/term.h"

enum action {
    ACTION_SEARCH,
    ACTION_EDIT,
    ACTION_FILES,
    ACTION_CHECK,
    ACTION_RATCHET,
    ACTION_FORBID,
    ACTION_LINT,
    ACTION_SUITE,
    ACTION_COMPLETIONS,
    ACTION_SHORT_HELP,
    ACTION_HELP,
    ACTION_VERSION,
};

struct action_info {
    const char *name; /* Messages call it this. */
    bool needs_query;
    bool is_gate;          /* It is a single gate, so it may be a line of a suite. */
    bool stores;           /* It compares with a golden or a baseline, which --update writes. */
    bool is_informational; /* It prints a text about llgrep, and ignores the other arguments. */
};

enum choice {
    CHOICE_AUTO,
    CHOICE_ALWAYS,
    CHOICE_NEVER,
};

typedef VEC(const char *) word_vec;

/* What to look for. */
struct query_options {
    word_vec texts;
    word_vec lists;    /* the files of -f */
    word_vec examples; /* the files of --like */
    struct term_options terms;
    define_vec defines;
    bool transitions;
};

/* Where to look. */
struct input_options {
    word_vec paths, lists;
    struct filter filter;
    const struct host *host; /* or NULL */
    string_vec command;      /* This is the argv of --pre, with its NULL, or else empty. */
    const char *stdin_name;  /* or NULL */
    const char *patch;       /* or NULL */
    struct revisions revisions;
    bool uses_index;
    size_t piece_size; /* or 0 */
    size_t threads;
};

/* How to show it. */
struct output_options {
    enum format format;
    bool has_format; /* The command line names a format. */
    bool annotate;   /* A gate gives its verdict as annotations. */
    bool only_paths, only_counts, quiet;
    enum choice filenames, colour;
    bool compact, nul_after_path;
    size_t width;
    struct row_options rows;
    bool stats;
};

/* What to do with it. */
struct action_options {
    enum action kind;
    const char *subject; /* This is the option's value, such as the golden or the shell. */
    bool update;
    struct edit_options edit;
};

struct options {
    struct query_options query;
    struct input_options inputs;
    struct output_options output;
    struct action_options action;
};

const struct action_info *action_info(enum action action);

static inline bool options_is_gate(const struct options *options) {
    return action_info(options->action.kind)->is_gate;
}

static inline bool options_have_query(const struct options *options) {
    return options->query.texts.len > 0 || options->query.lists.len > 0 ||
           options->query.examples.len > 0;
}

/* Whether any PATH or list is given. */
static inline bool options_name_inputs(const struct options *options) {
    return options->inputs.paths.len > 0 || options->inputs.lists.len > 0;
}

/* Whether -z or --pre is given. */
static inline bool options_convert(const struct options *options) {
    return options->inputs.filter.unpacks || options->inputs.command.len > 0;
}

void options_free(struct options *options);

#endif
