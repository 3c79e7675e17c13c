/* Every option, in one table for parsing, help and completions. A test holds the manual to it. */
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
    FLAG_SUITE,
    FLAG_UPDATE,
    FLAG_SINCE,
    FLAG_STAGED,
    FLAG_REV,
    FLAG_ADDED_IN,
    FLAG_REPLACE,
    FLAG_RENAME,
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
    FLAG_IGNORED, /* a habit from grep that asks for what llgrep does anyway */
    FLAG_REFUSED, /* one that it cannot honour; `help` says what to use */
};

enum flag_trait {
    TRAIT_BRIEF = 1 << 0,    /* -h lists it */
    TRAIT_UNLISTED = 1 << 1, /* only the manual does */
    TRAIT_PATH = 1 << 2,     /* its argument is a file */
    TRAIT_SUITE = 1 << 3,    /* it may stand beside --suite */
    TRAIT_NO_LINE = 1 << 4,  /* it may not stand on a line of a suite */
    TRAIT_QUERY = 1 << 5,    /* it takes the place of the query, so every operand is a path */
};

struct flag {
    enum flag_id id;
    char letter;          /* or NUL */
    const char *name;     /* or NULL */
    const char *argument; /* what help calls it; NULL if there is none */
    const char *help;
    unsigned traits;
    const char *choices; /* the arguments allowed, between spaces; or NULL */
    const char *heading; /* of the group that it opens in --help; or NULL */
};

extern const struct flag flags[];
extern const size_t flag_count;

/* Whether help and completions offer it. */
static inline bool flag_is_listed(const struct flag *flag) {
    return flag->id != FLAG_IGNORED && flag->id != FLAG_REFUSED && !(flag->traits & TRAIT_UNLISTED);
}

#endif
