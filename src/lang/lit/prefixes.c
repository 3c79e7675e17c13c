#include "llgrep/lang/lit/prefixes.h"

#include "llgrep/base/path.h"
#include "llgrep/base/shell.h"
#include "llgrep/lang/lit/suffix.h"

#define SEPARATORS "|;&()"
#define TEXT_TOOLS "sed grep egrep fgrep awk perl cut"
/* Substitutions that every configuration uses for a tool that runs no FileCheck. */
#define PLAIN_TOOLS "%clang %opt %llc %lli %flang %gold %lld %ld %not_opt %mlir %bbc %Protect"

enum awaited {
    AWAITS_NOTHING,
    AWAITS_CHECK_PREFIXES,
    AWAITS_COMMENT_PREFIXES,
    AWAITS_OTHER_VALUE, /* of an option, or of a redirection */
};

/* One command of a pipeline or list. */
struct command {
    bool started, negated, piped_into;
    bool is_filecheck;
    bool may_be_filecheck; /* its program is a substitution */
    bool is_opaque;        /* its program may run FileCheck */
    bool is_bare;          /* its program is a substitution without a `%` */
    bool is_text_tool, is_cat;
    bool reads_test; /* it has %s, or `cat %s` feeds it */
    bool has_check_prefixes, has_comment_prefixes, has_check_file, has_implicit_check;
    bool has_environment; /* it sets FILECHECK_OPTS */
    enum awaited awaited;
    struct checker checker;
};

struct reader {
    struct prefixes *prefixes;
    const struct lit_script *script;
    struct str file_name;
    struct str line; /* the RUN line that is being read, or one variant of it */
    bool is_variant;
    struct span word;     /* in `line`, with its quotes; `prefixes->word` has it without them */
    struct checker blank; /* what the checkers of this RUN line start as */
    struct command command;
    bool has_opaque_program;
};

/* Where the file has `piece`, a slice of the current word. Quotes may have shifted it. */
static struct span place_of(const struct reader *reader, struct str piece) {
    const struct prefixes *prefixes = reader->prefixes;
    size_t start = reader->word.start + (size_t)(piece.ptr - prefixes->word.ptr);
    while (start + piece.len <= reader->word.end &&
           !str_equal(str_slice(reader->line, start, start + piece.len), piece))
        start++;
    struct span span = {start, start + piece.len};
    if (span.end <= reader->word.end && reader->is_variant)
        span = (struct span){prefixes->variant.origins.items[start],
                             prefixes->variant.origins.items[span.end - 1] + 1};
    if (start + piece.len > reader->word.end || span.end - span.start != piece.len)
        return (struct span){0, 0};
    return lit_place(reader->script, &reader->script->commands.items[reader->blank.command], span);
}

static void enable(struct prefixes *prefixes, struct str prefix, struct span span) {
    VEC_PUSH(&prefixes->enabled,
             (struct enabled_prefix){map_intern(&prefixes->uses, prefix), span});
}

static void add_comment_prefixes(struct prefixes *prefixes, struct str list) {
    for (struct str prefix; str_take_field(&list, ',', &prefix);)
        if (str_all(prefix, CHAR_PREFIX))
            *map_put(&prefixes->uses, prefix) |= PREFIX_COMMENTS;
}

static void take_value(struct reader *reader, enum awaited kind, struct str value) {
    struct prefixes *prefixes = reader->prefixes;
    if (kind == AWAITS_OTHER_VALUE)
        return;
    if (str_has_char(value, '%') || str_has_char(value, '$'))
        prefixes->complete = false;
    if (kind == AWAITS_COMMENT_PREFIXES)
        add_comment_prefixes(prefixes, value);
    for (struct str prefix; kind == AWAITS_CHECK_PREFIXES && str_take_field(&value, ',', &prefix);)
        if (str_all(prefix, CHAR_PREFIX))
            enable(prefixes, prefix, place_of(reader, prefix));
}

static bool take_awaited(struct reader *reader, struct str word) {
    if (reader->command.awaited == AWAITS_NOTHING)
        return false;
    take_value(reader, reader->command.awaited, word);
    reader->command.awaited = AWAITS_NOTHING;
    return true;
}

/* option = ( "-" | "--" ) name [ "=" value ] */
static void take_option(struct reader *reader, struct str word) {
    struct command *command = &reader->command;
    word = str_from(word, str_starts(word, "--") ? 2 : 1);
    bool has_value = str_has_char(word, '=');
    struct str name = word;
    str_take_field(&word, '=', &name);
    enum awaited kind = AWAITS_OTHER_VALUE;
    if (str_is(name, "check-prefix") || str_is(name, "check-prefixes")) {
        kind = AWAITS_CHECK_PREFIXES;
        command->has_check_prefixes = true;
    } else if (str_is(name, "comment-prefixes")) {
        kind = AWAITS_COMMENT_PREFIXES;
        command->has_comment_prefixes = true;
    } else if (str_is(name, "allow-unused-prefixes")) {
        command->checker.allows_unused = !str_is_among_caseless(word, "false 0");
        return;
    } else if (str_is(name, "implicit-check-not")) {
        command->has_implicit_check = true;
    } else if (!str_is_among(name,
                             "D input-file dump-input dump-input-context dump-input-filter")) {
        return;
    }
    if (has_value)
        take_value(reader, kind, word);
    else
        command->awaited = kind;
}

/* Whether `word` starts with a substitution that lit's configuration must define. */
static bool is_configured(struct str word) {
    if (!str_take(&word, "%") || str_starts(word, "basename_t"))
        return false;
    if (str_starts(word, "{"))
        return !str_has_char(word, ':');
    word = str_from(word, char_in(str_peek(word, 0), "/:") ? 1 : 0);
    return !char_in(str_peek(word, 0), "sSptT%") || str_skip(word, 0, CHAR_LETTER) > 3;
}

/* A substitution need not start with `%`. Those that do not are written like XDSL_ROUNDTRIP. */
static bool is_bare_substitution(struct str word) {
    return !str_has_lower_case(word) && str_has_upper_case(word) && str_all(word, CHAR_PREFIX);
}

/* filecheck = [ directory | "%" ] "FileCheck" [ "-" version ] [ ".exe" ]
 * The port to Python is `filecheck`. As an argument, a path that ends so is more likely a file. */
static bool names_filecheck(struct str word, bool is_program) {
    if (word.len < strlen("FileCheck"))
        return false;
    str_drop(&word, ".exe");
    struct str versioned = word;
    while (versioned.len > 0 &&
           (char_is(versioned.ptr[versioned.len - 1], CHAR_DIGIT) || str_ends(versioned, ".")))
        versioned.len--;
    if (versioned.len < word.len && str_drop(&versioned, "-"))
        word = versioned;
    return str_ends(word, "FileCheck") || str_is(is_program ? path_base(word) : word, "filecheck");
}

static bool is_the_test(struct str word) {
    return str_is(word, "%s") || str_is(word, "%/s") || str_is(word, "<%s");
}

static enum check_file check_file_of(const struct reader *reader, struct str word) {
    if (is_the_test(word))
        return CHECK_FILE_SELF;
    bool is_beside = str_starts(word, "%S/") || str_starts(word, "%p/") || str_starts(word, "%s.");
    return is_beside && reader->file_name.len > 0 && !str_has_char(str_from(word, 1), '%') &&
                   !str_equal(path_base(word), reader->file_name)
               ? CHECK_FILE_OTHER
               : CHECK_FILE_UNKNOWN;
}

static void take_argument(struct reader *reader, struct str word) {
    struct command *command = &reader->command;
    struct str redirection = str_from(word, str_skip(word, 0, CHAR_DIGIT));
    if (str_starts(word, "-") && word.len > 1) {
        take_option(reader, word);
    } else if (char_in(str_peek(redirection, 0), "<>")) {
        if (str_is_among(redirection, "< > >>"))
            command->awaited = AWAITS_OTHER_VALUE;
    } else if (command->is_filecheck && str_starts(word, "@")) {
        reader->prefixes->complete = false; /* a file of further arguments */
    } else if (command->is_filecheck && (is_configured(word) || is_bare_substitution(word))) {
        reader->prefixes->certain = false;
    } else if (command->is_filecheck && !command->has_check_file) {
        command->has_check_file = true;
        command->checker.file = check_file_of(reader, word);
    }
}

static bool is_plain_tool(struct str program) {
    struct str tools = str_of(PLAIN_TOOLS);
    for (struct str tool; str_take_field(&tools, ' ', &tool);)
        if (program.len >= tool.len && str_equal(str_upto(program, tool.len), tool))
            return true;
    return false;
}

static void take_program(struct reader *reader, struct str word) {
    struct command *command = &reader->command;
    if (str_is(word, "not") || str_is(word, "--crash") || str_is(word, "env") ||
        str_peek(word, str_skip(word, 0, CHAR_WORD)) == '=')
        return;
    command->started = true;
    command->may_be_filecheck = str_starts(word, "%");
    command->is_text_tool = str_is_among(word, TEXT_TOOLS);
    command->is_cat = str_is(word, "cat");
    if (names_filecheck(word, true))
        return;
    command->is_bare = is_bare_substitution(word);
    command->is_opaque = (is_configured(word) && !is_plain_tool(word)) || command->is_bare ||
                         str_ends(word, ".py") || str_ends(word, ".sh") ||
                         str_is_among(word, "python python3 sh bash");
    if (command->is_opaque && (str_contains(word, "check") || str_contains(word, "Check")))
        reader->prefixes->certain = false;
}

/* FileCheck takes the words of FILECHECK_OPTS as options too. */
static void take_environment(struct reader *reader, struct str options) {
    reader->command.has_environment = true;
    if (str_has_char(options, '%') || str_has_char(options, '$'))
        reader->prefixes->complete = false;
    for (struct str word; str_take_field(&options, ' ', &word);)
        if (!take_awaited(reader, word) && str_starts(word, "-"))
            take_option(reader, word);
}

static void take_word(struct reader *reader, struct str word) {
    struct command *command = &reader->command;
    /* llvm-reduce runs `--test FileCheck`, and passes each `--test-arg` on to it. */
    if (str_is(word, "--test-arg") || str_is(word, "-test-arg"))
        return;
    if (!str_take(&word, "--test-arg="))
        str_take(&word, "-test-arg=");
    if (str_take(&word, "FILECHECK_OPTS=")) {
        take_environment(reader, word);
        return;
    }
    bool is_program = !command->started;
    if (is_program)
        take_program(reader, word);
    command->negated |= !command->is_filecheck && str_is(word, "not");
    command->reads_test |= is_the_test(word);

    if (take_awaited(reader, word))
        return;
    if (names_filecheck(word, is_program)) {
        command->is_filecheck = true;
        command->checker.program = place_of(reader, path_base(word));
        /* Swift's %FileCheck allows unused prefixes. Any other substitution may also add some. */
        command->checker.allows_unused |= str_is(word, "%FileCheck");
        reader->prefixes->certain &= !is_configured(word) || str_is(word, "%FileCheck");
    } else if (str_contains(word, "FileCheck ") || str_contains(word, "%FileCheck") ||
               (command->is_filecheck && str_starts(word, "%{") && !str_has_char(word, ':'))) {
        /* A script for another shell, or a substitution that may hold options. */
        command->is_filecheck = true;
        reader->prefixes->complete = false;
    } else if (command->is_filecheck || command->may_be_filecheck) {
        take_argument(reader, word);
    }
}

static void add_checker(struct prefixes *prefixes, struct command *command) {
    struct checker checker = command->checker;
    checker.allows_unused |=
        command->negated || (command->has_implicit_check && !command->has_check_prefixes);
    if (!command->has_check_prefixes)
        enable(prefixes, str_of("CHECK"), (struct span){0, 0});
    checker.prefixes.start =
        prefixes->checkers.len > 0 ? VEC_LAST(&prefixes->checkers)->prefixes.end : 0;
    checker.prefixes.end = prefixes->enabled.len;
    for (size_t i = checker.prefixes.start; i < checker.prefixes.end; i++)
        prefixes->uses.entries.items[prefixes->enabled.items[i].index].value |=
            checker.file == CHECK_FILE_OTHER ? PREFIX_ELSEWHERE : PREFIX_CHECKS;
    VEC_PUSH(&prefixes->checkers, checker);
}

static void finish_command(struct reader *reader, bool pipes) {
    struct prefixes *prefixes = reader->prefixes;
    struct command *command = &reader->command;
    if (!command->is_filecheck && (command->has_check_prefixes || command->has_comment_prefixes))
        prefixes->complete = false;
    if (command->is_filecheck || command->has_check_prefixes)
        add_checker(prefixes, command);
    if (command->is_filecheck && !command->has_comment_prefixes)
        add_comment_prefixes(prefixes, str_of("COM,RUN"));
    if (command->reads_test &&
        (command->is_text_tool || (command->is_opaque && command->piped_into)))
        prefixes->certain = false;
    /* A substitution at the end of a pipeline may be FileCheck, and options that are exported may
     * reach any later command. */
    if (!command->is_filecheck && ((command->is_bare && !pipes) || command->has_environment))
        prefixes->certain = false;
    reader->has_opaque_program |= command->is_opaque;
    *command = (struct command){.piped_into = pipes,
                                .reads_test = pipes && command->is_cat && command->reads_test,
                                .checker = reader->blank};
}

/* Moves one word from `line` to `word`. An `&` or a `(` that touches it belongs to it, as in
 * `2>&1`,
 * `%(line+1)` and `$(cat x)`. */
static void read_word(struct str *line, struct buf *word) {
    shell_take_word(line, SEPARATORS, word);
    while (str_starts(*line, "(") || (str_starts(*line, "&") && str_ends(buf_str(word), ">"))) {
        size_t len = 0;
        for (size_t depth = 0; len == 0 || (depth > 0 && len < line->len); len++)
            depth = depth + (line->ptr[len] == '(') - (line->ptr[len] == ')');
        buf_add(word, str_upto(*line, len));
        *line = str_from(*line, len);
        shell_take_word(line, SEPARATORS, word);
    }
}

static void take_line(struct reader *reader, struct str line) {
    struct buf *word = &reader->prefixes->word;
    reader->line = line;
    reader->command = (struct command){.checker = reader->blank};
    while ((line = str_from(line, str_skip(line, 0, CHAR_SPACE))).len > 0) {
        if (str_starts(line, "&>")) {
            line = str_from(line, 1);
        } else if (char_in(line.ptr[0], SEPARATORS)) {
            finish_command(reader, line.ptr[0] == '|');
            line = str_from(line, 1);
        } else {
            word->len = 0;
            reader->word.start = reader->line.len - line.len;
            read_word(&line, word);
            reader->word.end = reader->line.len - line.len;
            take_word(reader, buf_str(word));
        }
    }
    finish_command(reader, false);
}

static enum language_id language_printed_by(struct str line) {
    if (str_contains(line, "-stop-") || str_contains(line, "-run-pass"))
        return LANGUAGE_MIR;
    bool prints_assembly =
        str_contains(line, "llc") || str_contains(line, "llvm-mc") || str_contains(line, "objdump");
    return prints_assembly && !str_contains(line, "-print-") ? LANGUAGE_OTHER : LANGUAGE_IR;
}

/* Takes a RUN line once for each outcome of its conditions. */
static void take_variants(struct reader *reader, struct str line) {
    struct prefixes *prefixes = reader->prefixes;
    struct conditions conditions = {0};
    reader->blank.input = language_printed_by(line);
    reader->is_variant = str_contains(line, "%if ");
    for (unsigned truths = 0; truths < 1U << conditions.count; truths++) {
        if (reader->is_variant)
            substitute_conditions(&prefixes->variant, line, &conditions, truths);
        take_line(reader, reader->is_variant ? buf_str(&prefixes->variant.text) : line);
    }
    /* A line that is one word, such as `ROUNDTRIP`, can only be a substitution for a whole test. */
    struct str word = str_trim(line);
    str_take(&word, "%");
    if (conditions.too_many ||
        (str_all(word, CHAR_PREFIX) && word.len > 2 && !str_is_among(word, "true false pwd env")))
        prefixes->complete = false;
}

void prefixes_read(struct prefixes *prefixes, const struct lit_script *script,
                   struct str file_name) {
    map_clear(&prefixes->uses);
    prefixes->checkers.len = prefixes->enabled.len = 0;
    prefixes->complete = script->commands.len > 0 && !script->substitutions.gave_up;
    prefixes->certain = true;
    struct reader reader = {prefixes, script, file_name, .blank.file = CHECK_FILE_UNKNOWN};
    for (size_t i = 0; i < script->commands.len; i++) {
        reader.blank.command = i;
        take_variants(&reader, lit_expanded(script, &script->commands.items[i]));
    }
    prefixes->certain &=
        prefixes->complete && (prefixes->checkers.len > 0 || !reader.has_opaque_program);
    prefixes->has_suffixed_prefix = false;
    for (size_t i = 0; i < prefixes->uses.entries.len; i++) {
        struct str prefix = map_key(&prefixes->uses, i);
        prefixes->has_suffixed_prefix |= filecheck_without_suffix(prefix).len < prefix.len;
    }

    /* Where nothing runs FileCheck, `COM:` still shows that a line is off on purpose. */
    if (prefixes->uses.entries.len == 0)
        add_comment_prefixes(prefixes, str_of("COM,RUN"));
}

void prefixes_free(struct prefixes *prefixes) {
    map_free(&prefixes->uses);
    map_free(&prefixes->unknown);
    free(prefixes->checkers.items);
    free(prefixes->enabled.items);
    buf_free(&prefixes->word);
    buf_free(&prefixes->variant.text);
    free(prefixes->variant.origins.items);
}
