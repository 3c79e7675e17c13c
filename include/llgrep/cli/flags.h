/* The table of all options, from which parsing, help and completions follow. A test checks that the
 * man page has the same options. */
#ifndef LLGREP_CLI_FLAGS_H
#define LLGREP_CLI_FLAGS_H

#include <stdbool.h>
#include <stddef.h>

enum flag_id {
    FLAG_QUERY,
    FLAG_FILE,
    FLAG_LIKE,
    FLAG_IGNORE_CASE,
    FLAG_CASE_SENSITIVE,
    FLAG_WITH_CHECKS,
    FLAG_TYPE,
    FLAG_LIT,
    FLAG_INCLUDE,
    FLAG_EXCLUDE,
    FLAG_EXCLUDE_DIR,
    FLAG_GLOB,
    FLAG_HIDDEN,
    FLAG_FOLLOW,
    FLAG_FILES_FROM,
    FLAG_FILES,
    FLAG_LANG,
    FLAG_STDIN_NAME,
    FLAG_SEARCH_ZIP,
    FLAG_PRE,
    FLAG_INDEX,
    FLAG_FORMAT,
    FLAG_JSON,
    FLAG_VIMGREP,
    FLAG_LIST,
    FLAG_COUNT,
    FLAG_QUIET,
    FLAG_WITH_FILENAME,
    FLAG_NO_FILENAME,
    FLAG_COMPACT,
    FLAG_WIDTH,
    FLAG_AFTER,
    FLAG_BEFORE,
    FLAG_CONTEXT,
    FLAG_SHOW_FUNCTION,
    FLAG_FUNCTION_CONTEXT,
    FLAG_TRANSITIONS,
    FLAG_MAX_COUNT,
    FLAG_NULL,
    FLAG_COLOR,
    FLAG_CHECK,
    FLAG_RATCHET,
    FLAG_FORBID,
    FLAG_LINT,
    FLAG_DEFINE,
    FLAG_SUITE,
    FLAG_UPDATE,
    FLAG_SINCE,
    FLAG_STAGED,
    FLAG_REV,
    FLAG_ADDED_IN,
    FLAG_REPLACE,
    FLAG_RENAME,
    FLAG_DELETE,
    FLAG_FIX,
    FLAG_WRITE,
    FLAG_THREADS,
    FLAG_STATS,
    FLAG_NO_PREFILTER,
    FLAG_PIECE_SIZE,
    FLAG_COMPLETIONS,
    FLAG_SHORT_HELP,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_IGNORED, /* A habit from grep that asks for what llgrep does anyway. */
};

enum flag_trait {
    TRAIT_COMMON = 1 << 0,       /* -h lists it, and --help opens with it. */
    TRAIT_UNLISTED = 1 << 1,     /* Only the manual lists it. */
    TRAIT_PATH = 1 << 2,         /* Its argument is a file. */
    TRAIT_STDIN = 1 << 3,        /* The argument `-` makes it read standard input. */
    TRAIT_MAY_BE_EMPTY = 1 << 4, /* Its argument may be empty. */
    TRAIT_ONCE = 1 << 5,         /* It may not be repeated. */
    TRAIT_NOT_IN_SUITE = 1 << 6, /* It may not stand on a line of a suite. */
    TRAIT_QUERY = 1 << 7,        /* It takes the place of the query, so every operand is a path. */
    TRAIT_NEEDS_FILES = 1 << 8,  /* With it, standard input cannot be searched. */
    TRAIT_OPTIONAL_VALUE = 1 << 9, /* Its argument may be left out. */
};

/* A set of actions has this bit for each. */
#define ACTION_BIT(action) (1U << (action))

struct flag {
    enum flag_id id;
    char letter;          /* or NUL */
    const char *name;     /* or NULL */
    const char *argument; /* Help calls the argument this. It is NULL if there is none. */
    const char *help;
    /* The flag goes with the actions in `with`. Those in `idle` accept it with a note, since it has
     * no effect there but a release allowed it. All other actions refuse it. */
    unsigned with, idle;
    unsigned traits;
    const char *choices; /* If this is set, the argument must be one of its words. */
    const char *heading; /* If this is set, the flag opens a group in --help, under this text. */
};

/* Two flags that may not stand together, whatever the action. */
struct conflict {
    enum flag_id first, second;
    const char *reason; /* This says what the first one does, for the message. */
};

extern const struct flag flags[];
extern const size_t flag_count;
extern const struct conflict conflicts[];
extern const size_t conflict_count;

/* Whether its argument may be the next word. An optional one must follow `=`, unless it can be told
 * from an operand by being one of the choices: `--color never`. */
static inline bool flag_takes_next_word(const struct flag *flag) {
    return flag->argument && (!(flag->traits & TRAIT_OPTIONAL_VALUE) || flag->choices);
}

/* Whether help and completions offer it. */
static inline bool flag_is_listed(const struct flag *flag) {
    return flag->id != FLAG_IGNORED && !(flag->traits & TRAIT_UNLISTED);
}

#endif
