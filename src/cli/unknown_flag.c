#include "llgrep/cli/unknown_flag.h"

#include "llgrep/cli/flags.h"
#include "llgrep/os/diag.h"

/* Options that people bring from grep, ripgrep and other tools, with what to use instead. */
struct habit {
    const char *letters;
    const char *names; /* There is a space between each two. */
    const char *advice;
};

static const struct habit habits[] = {
    {"v", "invert-match", "for the lines without a match, use the query 'line(NOT QUERY)'"},
    {"L", "files-without-match",
     "for the files without a match, use -l 'NOT QUERY'; to follow links, use --follow"},
    {"o", "only-matching count-matches",
     "use --format=names to count what matched, or --format=json for each match"},
    {"EPG", "extended-regexp perl-regexp basic-regexp pcre2 engine",
     "write a /regex/ in the query: 'full:/a|b/'"},
    {"F", "fixed-strings",
     "values are literal already; for * and blanks too, write a \"phrase\": 'full:\"i8* %p\"'"},
    {"x", "line-regexp", "write a /regex/ with anchors: 'full:/^text$/'"},
    {"U", "multiline multiline-dotall",
     "a regex sees one line; use inst: for whole instructions, or 'func(A B)' for two things in "
     "one function"},
    {"s", "no-messages", "to respect case, use --case-sensitive; to hide errors, use 2>/dev/null"},
    {"S", "smart-case no-ignore-case",
     "use -i or --case-sensitive; by default only full:, comment: and pass: ignore case"},
    {"T", "type-not", "name the types to take with -t, or use -g '!*.mir'"},
    {"", "type-list type-add iglob",
     "-t takes ll, mir or mlir; for other files, use --lit or a glob, such as -g '*.td'"},
    {"u", "unrestricted no-ignore-vcs ignore-file exclude-from",
     "no ignore files are read; take more files with --hidden or -g '*', and fewer with --exclude"},
    {".", "", "use --hidden"},
    {"d", "max-depth maxdepth directories",
     "directories are searched to any depth; skip some with --exclude, or name the files"},
    {"I", "binary binary-files",
     "to leave out file names, use --no-filename; no file is skipped as binary"},
    {"", "label", "use --stdin-name=PATH"},
    {"123456789", "",
     "for lines of context, use -C N; for a query that starts with a dash, use -e"},
    {"M", "max-columns", "use --width=W"},
    {"N", "no-line-number", "rows always have a number; use --format=grep and cut it off"},
    {"b", "column byte-offset", "use --format=vimgrep"},
    {"", "no-heading", "use --format=grep"},
    {"", "heading pretty",
     "the listing has headings already; for colour in a pipe, use --color=always"},
    {"", "no-color no-colour", "use --color=never"},
    {"", "trim", "use --compact"},
    {"", "sort sortr sort-files", "files always come in path order"},
    {"", "verbose debug", "use --stats, or --files to see which files are searched"},
    {"", "jobs", "use -j N"},
    {"", "in-place inplace apply", "use --write"},
    {"", "dry-run diff", "an edit prints a diff, and changes nothing unless you add --write"},
    {"", "rewrite", "use --replace=TEXT"},
    {"", "remove", "use --delete"},
    {"", "rules select", "use --lint=RULE,RULE or --lint=all,-RULE"},
    {"", "cached", "use --staged"},
    {"", "golden", "use --check=GOLDEN"},
    {"", "baseline", "use --ratchet=BASELINE"},
};

/* How far `typed` is from the name `known`. The lower the number, the better the guess. */
enum distance {
    SAME_NAME,
    START_OF_NAME,
    ONE_SLIP,
    TWO_SLIPS,
    UNRELATED,
};

static enum distance distance_to(struct str typed, struct str known) {
    enum {
        SHORTEST_WITH_TWO_SLIPS = 6 /* Two slips turn a shorter word into another word. */
    };
    if (typed.len > 0 && typed.len <= known.len && str_equal(str_upto(known, typed.len), typed))
        return typed.len == known.len ? SAME_NAME : START_OF_NAME;
    size_t slips = str_distance(typed, known);
    if (slips <= 1)
        return ONE_SLIP;
    return slips == 2 && typed.len >= SHORTEST_WITH_TWO_SLIPS ? TWO_SLIPS : UNRELATED;
}

/* The options that are nearest to what was typed. */
struct guesses {
    enum distance distance;
    VEC(const struct flag *) flags;
};

/* Of two spellings of one option, such as --color and --colour, this keeps the first. */
static void add_guess(struct guesses *guesses, const struct flag *flag, enum distance distance) {
    if (distance == UNRELATED || distance > guesses->distance)
        return;
    if (distance < guesses->distance)
        guesses->flags.len = 0;
    guesses->distance = distance;
    for (size_t i = 0; i < guesses->flags.len; i++)
        if (guesses->flags.items[i]->id == flag->id)
            return;
    VEC_PUSH(&guesses->flags, flag);
}

/* Adds `'--a', '--b' or '--c'`, and returns how near those are. */
static enum distance add_nearest_flags(struct buf *out, struct str typed) {
    struct guesses guesses = {.distance = UNRELATED};
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].name)
            add_guess(&guesses, &flags[i], distance_to(typed, str_of(flags[i].name)));
    for (size_t i = 0; i < guesses.flags.len; i++) {
        if (i > 0)
            buf_add_string(out, i + 1 < guesses.flags.len ? ", " : " or ");
        buf_printf(out, "'--%s'", guesses.flags.items[i]->name);
    }
    free(guesses.flags.items);
    return guesses.distance;
}

/* The habit with the name that is nearest to `typed`, if that is nearer than `limit`; or NULL. */
static const struct habit *nearest_habit(struct str typed, enum distance limit) {
    const struct habit *nearest = NULL;
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        for (struct str name, rest = str_of(habits[i].names); str_take_field(&rest, ' ', &name);) {
            enum distance distance = distance_to(typed, name);
            if (distance < limit) {
                limit = distance;
                nearest = &habits[i];
            }
        }
    }
    return nearest;
}

/* The option that takes `value`, as --format takes `sarif`; or NULL. */
static const struct flag *flag_with_choice(struct str value) {
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].choices && str_is_among(value, flags[i].choices))
            return &flags[i];
    return NULL;
}

bool refuse_long_flag(struct str name) {
    const struct flag *owner = flag_with_choice(name);
    if (owner)
        return diag_error("unknown option '--%.*s'; did you mean '--%s=%.*s'?", STR_ARG(name),
                          owner->name, STR_ARG(name));
    struct buf nearest = {0};
    const struct habit *habit = nearest_habit(name, add_nearest_flags(&nearest, name));
    if (habit)
        diag_error("--%.*s is not an option of llgrep: %s", STR_ARG(name), habit->advice);
    else if (nearest.len > 0)
        diag_error("unknown option '--%.*s'; did you mean %s?", STR_ARG(name),
                   buf_string(&nearest));
    else
        diag_error("unknown option '--%.*s'; see llgrep --help", STR_ARG(name));
    buf_free(&nearest);
    return false;
}

/* The long option that `word` would be with a second dash, or NULL. */
static const struct flag *flag_lacking_dash(const char *word) {
    struct str name = str_of(word);
    if (!str_take(&name, "-"))
        return NULL;
    name.len = str_find_char(name, 0, '=');
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].name && str_is(name, flags[i].name))
            return &flags[i];
    return NULL;
}

void hint_at_single_dash(const char *word) {
    const struct flag *flag = flag_lacking_dash(word);
    if (flag)
        diag_hint("'%s' is read as one-letter options; --%s needs two dashes", word, flag->name);
}

bool refuse_short_flag(char letter, const char *word) {
    if (flag_lacking_dash(word))
        return diag_error("unknown option '-%c'", letter); /* The hint has given the advice. */
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (!char_in(letter, habits[i].letters))
            continue;
        diag_error("-%c is not an option of llgrep: %s", letter, habits[i].advice);
        /* A long word, such as -verify-machineinstrs, may be meant as a query. */
        if (strlen(word) > strlen("-rnv"))
            diag_hint("for a query that starts with a dash, use -e '%s'", word);
        return false;
    }
    return diag_error("unknown option '-%c'; for a query that starts with a dash, use -e '%s'",
                      letter, word);
}
