#include "llgrep/cli/flags.h"

#include "llgrep/cli/options.h"

/* These are the sets of actions for `with` and `idle`. A flag that goes with SUITE may stand beside
 * --suite. Whether it may stand on a line of the suite depends on that line's gate. */
enum {
    SEARCH = ACTION_BIT(ACTION_SEARCH),
    EDIT = ACTION_BIT(ACTION_EDIT),
    FILES = ACTION_BIT(ACTION_FILES),
    CHECK = ACTION_BIT(ACTION_CHECK),
    RATCHET = ACTION_BIT(ACTION_RATCHET),
    FORBID = ACTION_BIT(ACTION_FORBID),
    LINT = ACTION_BIT(ACTION_LINT),
    SUITE = ACTION_BIT(ACTION_SUITE),

    PRINTING = SEARCH | CHECK | RATCHET | FORBID | LINT, /* These print rows. */
    MATCHING = PRINTING | EDIT,                          /* These run a query. */
    WALKING = MATCHING | FILES,                          /* These take PATHs. */
    ANY = WALKING | SUITE,
    NARROWING = ANY & ~(CHECK | RATCHET), /* These can be limited to a change. */
};

#define MATCH_OPTION .with = MATCHING, .idle = FILES
#define ROW_OPTION .with = PRINTING, .idle = FILES | EDIT
#define INPUT_FILE (TRAIT_PATH | TRAIT_STDIN)

const struct flag flags[] = {
    {FLAG_QUERY, 'e', "query", "QUERY", "search for QUERY; several are joined by OR", MATCHING,
     .traits = TRAIT_QUERY | TRAIT_MAY_BE_EMPTY, .heading = "Options for the query:"},
    {FLAG_FILE, 'f', "file", "FILE", "search for the query on each line of FILE", MATCHING,
     .traits = INPUT_FILE | TRAIT_QUERY},
    {FLAG_LIKE, 0, "like", "FILE", "search for code like that in FILE (- for stdin)", MATCHING,
     .traits = INPUT_FILE | TRAIT_QUERY},
    {FLAG_IGNORE_CASE, 'i', "ignore-case", NULL, "ignore ASCII case in every term", MATCH_OPTION,
     .traits = TRAIT_COMMON},
    {FLAG_CASE_SENSITIVE, 0, "case-sensitive", NULL, "respect case in every term", MATCH_OPTION},
    {FLAG_WITH_CHECKS, 0, "with-checks", NULL, "also search and edit the code in CHECK lines",
     MATCH_OPTION},
    {FLAG_DEFINE, 'D', "define", "NAME=TEXT", "define a substitution, as lit.cfg would",
     .with = MATCHING},

    {FLAG_TYPE, 't', "type", "TYPE", "search only files of this type", WALKING,
     .traits = TRAIT_COMMON, .choices = "ll mir mlir",
     .heading = "Files (a directory is searched for .ll and .mir files):"},
    {FLAG_LIT, 0, "lit", NULL, "also search every text file that has a RUN line", .with = WALKING},
    {FLAG_INCLUDE, 0, "include", "GLOB", "search these files, whatever their type",
     .with = WALKING},
    {FLAG_EXCLUDE, 0, "exclude", "GLOB", "skip these files and directories", .with = WALKING},
    {FLAG_GLOB, 'g', "glob", "GLOB", "search these files, or with a leading ! skip them", WALKING,
     .traits = TRAIT_COMMON},
    {FLAG_HIDDEN, 0, "hidden", NULL, "enter hidden directories", .with = WALKING},
    {FLAG_FOLLOW, 0, "follow", NULL, "follow symbolic links", .with = WALKING},
    {FLAG_FILES_FROM, 0, "files-from", "FILE", "search the files that FILE lists (- for stdin)",
     WALKING, .traits = INPUT_FILE},
    {FLAG_FILES, 0, "files", NULL, "print the files that would be searched", FILES,
     .traits = TRAIT_NOT_IN_SUITE | TRAIT_QUERY},
    {FLAG_LANG, 0, "lang", "LANG", "read every file as this language", MATCH_OPTION,
     .choices = "ll mir mlir"},
    {FLAG_STDIN_NAME, 0, "stdin-name", "PATH", "search standard input as if it were PATH", WALKING,
     .traits = TRAIT_PATH | TRAIT_ONCE | TRAIT_NOT_IN_SUITE},
    {FLAG_SEARCH_ZIP, 'z', "search-zip", NULL, "also search bitcode and compressed files",
     .with = WALKING},
    {FLAG_PRE, 0, "pre", "COMMAND", "search what COMMAND prints for each file", PRINTING,
     .idle = FILES, .traits = TRAIT_ONCE | TRAIT_NOT_IN_SUITE},
    {FLAG_INDEX, 0, "index", NULL, "keep an index, to read only what may match", MATCHING | SUITE,
     .idle = FILES},

    {FLAG_FORMAT, 0, "format", "FORMAT", "how to print", PRINTING | SUITE, .idle = FILES,
     .traits = TRAIT_COMMON, .choices = "listing grep vimgrep json github diagnostic sarif names",
     .heading = "Output (a row is a line that matches):"},
    {FLAG_LIST, 'l', "files-with-matches", NULL, "print only the paths that match",
     PRINTING | FILES, .traits = TRAIT_COMMON},
    {FLAG_COUNT, 'c', "count", NULL, "print only the number of rows in each file", PRINTING,
     .idle = FILES},
    {FLAG_QUIET, 'q', "quiet", NULL, "print nothing, and stop at the first match", .with = ANY},
    {FLAG_WITH_FILENAME, 'H', "with-filename", NULL, "name the file, even if there is only one",
     ROW_OPTION},
    {FLAG_NO_FILENAME, 0, "no-filename", NULL, "never name the file", ROW_OPTION},
    {FLAG_COMPACT, 0, "compact", NULL, "omit blank lines, and squeeze runs of blanks", ROW_OPTION},
    {FLAG_WIDTH, 0, "width", "W", "cut lines to W characters (20 or more)", ROW_OPTION},
    {FLAG_AFTER, 'A', "after-context", "N", "show N lines after each match", ROW_OPTION},
    {FLAG_BEFORE, 'B', "before-context", "N", "show N lines before each match", ROW_OPTION},
    {FLAG_CONTEXT, 'C', "context", "N", "show N lines around each match", ROW_OPTION,
     .traits = TRAIT_COMMON},
    {FLAG_SHOW_FUNCTION, 'p', "show-function", NULL,
     "show the first line of the enclosing function", ROW_OPTION},
    {FLAG_FUNCTION_CONTEXT, 'W', "function-context", NULL,
     "show the whole function around each match", ROW_OPTION},
    {FLAG_TRANSITIONS, 0, "transitions", NULL, "in a log, show which pass made or removed a match",
     PRINTING & ~RATCHET, .idle = FILES},
    {FLAG_MAX_COUNT, 'm', "max-count", "N", "list at most N rows of each file", MATCHING & ~RATCHET,
     .idle = FILES},
    {FLAG_NULL, '0', "null", NULL, "put NUL after each path", PRINTING | FILES, .idle = EDIT},
    {FLAG_COLOR, 0, "color", "WHEN", "when to use colour", ANY, .traits = TRAIT_OPTIONAL_VALUE,
     .choices = "auto always never"},

    {FLAG_CHECK, 0, "check", "GOLDEN", "pass if the output equals the saved file GOLDEN", CHECK,
     .traits = TRAIT_PATH, .heading = "Gates (checks for CI, which pass or fail):"},
    {FLAG_RATCHET, 0, "ratchet", "BASELINE", "pass if no file has more rows than BASELINE allows",
     RATCHET, .traits = TRAIT_PATH | TRAIT_NEEDS_FILES},
    {FLAG_FORBID, 0, "forbid", NULL, "pass if nothing matches", .with = FORBID},
    {FLAG_LINT, 0, "lint", "RULES", "pass if the lint rules above find nothing", LINT | EDIT,
     .traits = TRAIT_QUERY | TRAIT_OPTIONAL_VALUE},
    {FLAG_SUITE, 0, "suite", "FILE", "pass if the gate on each line of FILE passes", SUITE,
     .traits = INPUT_FILE | TRAIT_NOT_IN_SUITE},
    {FLAG_UPDATE, 0, "update", NULL, "write GOLDEN or BASELINE from what is found now",
     CHECK | RATCHET | SUITE, .traits = TRAIT_NOT_IN_SUITE},

    {FLAG_SINCE, 0, "since", "REV", "keep only the matches added since branching off REV",
     NARROWING, .traits = TRAIT_ONCE | TRAIT_NEEDS_FILES,
     .heading = "Changes (to search or judge only what is new):"},
    {FLAG_STAGED, 0, "staged", NULL, "keep only the matches that the staged change adds", NARROWING,
     .traits = TRAIT_NEEDS_FILES},
    {FLAG_REV, 0, "rev", "REV", "search the files of a commit, without a checkout", ANY,
     .traits = TRAIT_ONCE | TRAIT_NEEDS_FILES},
    {FLAG_ADDED_IN, 0, "added-in", "PATCH", "keep only the lines that PATCH adds (- for stdin)",
     NARROWING, .traits = INPUT_FILE | TRAIT_ONCE | TRAIT_NEEDS_FILES},

    {FLAG_REPLACE, 0, "replace", "TEXT",
     "put TEXT in place of each match; it may have $1 for a regex group, or ${x} for the %x of a "
     "pattern",
     EDIT, .traits = TRAIT_NOT_IN_SUITE | TRAIT_MAY_BE_EMPTY,
     .heading = "Edits (each prints a diff, unless you add --write):"},
    {FLAG_RENAME, 0, "rename", "NEW", "rename what matches, with its uses and checks", EDIT,
     .traits = TRAIT_NOT_IN_SUITE},
    {FLAG_DELETE, 0, "delete", NULL, "remove whole instructions, declarations or checks", EDIT,
     .traits = TRAIT_NOT_IN_SUITE},
    {FLAG_FIX, 0, "fix", NULL, "with --lint, repair the findings that have a fix", EDIT,
     .traits = TRAIT_NOT_IN_SUITE},
    {FLAG_WRITE, 0, "write", NULL, "edit the files, and print no diff", EDIT,
     .traits = TRAIT_NOT_IN_SUITE | TRAIT_NEEDS_FILES},

    {FLAG_THREADS, 'j', "threads", "N", "use N threads (default: one for each processor)", ANY,
     .heading = "Other:"},
    {FLAG_STATS, 0, "stats", NULL, "print files, bytes, rows and time on stderr", .with = ANY},
    {FLAG_COMPLETIONS, 0, "completions", "SHELL", "print a completion script", ANY,
     .traits = TRAIT_NOT_IN_SUITE, .choices = "bash zsh fish"},
    {FLAG_SHORT_HELP, 'h', NULL, NULL, "print a short help", ANY, .traits = TRAIT_NOT_IN_SUITE},
    {FLAG_HELP, 0, "help", NULL, "explain queries, patterns, lint rules and options", ANY,
     .traits = TRAIT_NOT_IN_SUITE},
    {FLAG_VERSION, 'V', "version", NULL, "print the version", ANY, .traits = TRAIT_NOT_IN_SUITE},

    /* These are for llgrep's own tests, and never change a result. */
    {FLAG_NO_PREFILTER, 0, "no-prefilter", .with = ANY, .traits = TRAIT_UNLISTED},
    {FLAG_PIECE_SIZE, 0, "piece-size", "N", .with = WALKING, .traits = TRAIT_UNLISTED},

    /* These are other spellings, from grep and ripgrep. */
    {FLAG_QUERY, 0, "regexp", "QUERY", .with = MATCHING,
     .traits = TRAIT_UNLISTED | TRAIT_MAY_BE_EMPTY},
    {FLAG_EXCLUDE_DIR, 0, "exclude-dir", "GLOB", .with = WALKING, .traits = TRAIT_UNLISTED},
    {FLAG_FOLLOW, 'R', "dereference-recursive", .with = WALKING, .traits = TRAIT_UNLISTED},
    {FLAG_JSON, 0, "json", .with = PRINTING, .idle = FILES, .traits = TRAIT_UNLISTED},
    {FLAG_VIMGREP, 0, "vimgrep", .with = PRINTING, .idle = FILES, .traits = TRAIT_UNLISTED},
    {FLAG_QUIET, 0, "silent", .with = ANY, .traits = TRAIT_UNLISTED},
    {FLAG_NULL, 'Z', .with = PRINTING | FILES, .idle = EDIT, .traits = TRAIT_UNLISTED},
    {FLAG_COLOR, 0, "colour", "WHEN", .with = ANY, .traits = TRAIT_UNLISTED | TRAIT_OPTIONAL_VALUE,
     .choices = "auto always never"},

    /* These ask for what llgrep does anyway. */
    {FLAG_IGNORED, 'n', "line-number", .with = WALKING},
    {FLAG_IGNORED, 'r', "recursive", .with = WALKING},
    {FLAG_IGNORED, 'w', "word-regexp", .with = WALKING},
    {FLAG_IGNORED, 'a', "text", .with = WALKING},
    {FLAG_IGNORED, 0, "no-ignore", .with = WALKING},
};

const size_t flag_count = COUNT_OF(flags);

const struct conflict conflicts[] = {
    {FLAG_STAGED, FLAG_REV, "searches the staging area"},
    {FLAG_ADDED_IN, FLAG_SINCE, "takes the change from a patch"},
    {FLAG_ADDED_IN, FLAG_STAGED, "takes the change from a patch"},
    {FLAG_ADDED_IN, FLAG_REV, "takes the change from a patch"},
    {FLAG_UPDATE, FLAG_SINCE, "stores every row"},
    {FLAG_UPDATE, FLAG_STAGED, "stores every row"},
    {FLAG_UPDATE, FLAG_ADDED_IN, "stores every row"},
    {FLAG_WRITE, FLAG_REV, "edits files on disk"},
    {FLAG_TRANSITIONS, FLAG_COUNT, "prints its dumps as a listing or JSON"},
    {FLAG_TRANSITIONS, FLAG_MAX_COUNT, "prints its dumps as a listing or JSON"},
};

const size_t conflict_count = COUNT_OF(conflicts);
