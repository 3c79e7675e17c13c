#include "llgrep/lang/lit/prefixes.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/path.h"
#include "llgrep/base/shell.h"
#include "llgrep/lang/lit/programs.h"
#include "llgrep/lang/lit/suffix.h"

#define SEPARATORS "|;&()"
#define TEXT_TOOLS "sed grep egrep fgrep awk perl cut"

enum awaited {
    AWAITS_NOTHING,
    AWAITS_CHECK_PREFIXES,
    AWAITS_COMMENT_PREFIXES,
    AWAITS_VARIABLE,
    AWAITS_IMPLICIT_NOT,
    AWAITS_OTHER_VALUE, /* of an option, or of a redirection */
};

/* One command of a pipeline or list. */
struct command {
    bool started, piped_into;
    bool is_filecheck, starts_with_filecheck;
    bool may_be_filecheck; /* its program is a substitution */
    bool is_opaque;        /* its program may run FileCheck */
    size_t program;        /* if so, its index in `opaque` */
    bool is_bare;          /* its program is a substitution without a `%` */
    bool is_text_tool, is_cat;
    bool reads_test; /* it has %s, or `cat %s` feeds it */
    bool has_check_prefixes, has_comment_prefixes, has_check_file, has_implicit_check;
    bool has_environment; /* it sets FILECHECK_OPTS */
    bool has_input;       /* it has `<` or --input-file */
    bool has_file;        /* a word of it so far has %s or %t */
    struct span previous; /* the word before the current one, in the line */
    struct span joint;    /* the separators before the command, in the line */
    enum awaited awaited;
    struct checker checker;
};

struct reader {
    struct prefixes *prefixes;
    const struct lit_script *script;
    const struct lit_command *source; /* NULL for a command of compiletest */
    struct str file_name;
    struct str line; /* the RUN line that is being read, or one variant of it */
    bool is_variant;
    struct span word;     /* in `line`, with its quotes; `prefixes->word` has it without them */
    struct checker blank; /* what the checkers of this RUN line start as */
    struct command command;
};

/* Where the file has `span`, a span of the line. The result is empty if it has no such place. */
static struct span place_in_file(const struct reader *reader, struct span span) {
    size_t len = span.end - span.start;
    if (!reader->source || len == 0)
        return (struct span){0, 0};
    const size_t *origins = reader->prefixes->variant.origins.items;
    if (reader->is_variant)
        span = (struct span){origins[span.start], origins[span.end - 1] + 1};
    return span.end - span.start == len ? lit_place(reader->script, reader->source, span)
                                        : (struct span){0, 0};
}

/* The same for `piece`, a slice of the current word. Quotes may have shifted it. */
static struct span place_of(const struct reader *reader, struct str piece) {
    for (size_t start = reader->word.start + (size_t)(piece.ptr - reader->prefixes->word.ptr);
         start + piece.len <= reader->word.end; start++)
        if (str_equal(str_slice(reader->line, start, start + piece.len), piece))
            return place_in_file(reader, (struct span){start, start + piece.len});
    return (struct span){0, 0};
}

/* Notes the substitutions in `text` as the reason why the prefixes are not certain. */
static void blame(struct prefixes *prefixes, struct str text) {
    prefixes->certain = false;
    if (lit_is_bare_substitution(text))
        map_put(&prefixes->unknown, text);
    for (size_t at = 0; (at = str_find_char(text, at, '%')) < text.len; at++) {
        struct str name = substitution_name(str_from(text, at));
        if (name.len > 1 && lit_is_configured(name))
            map_put(&prefixes->unknown, name);
    }
}

/* The same for a text that stands where FileCheck or a prefix does. */
static void give_up_at(struct prefixes *prefixes, struct str text) {
    prefixes->complete = false;
    blame(prefixes, text);
}

/* definition = [ "#" [ format "," ] ] name "=" value */
static void add_variable(struct prefixes *prefixes, struct str definition) {
    struct str name = str_trim(str_upto(definition, str_find_char(definition, 0, '=')));
    size_t start = str_skip_back(name, name.len, CHAR_WORD);
    start -= start > 0 && name.ptr[start - 1] == '$' ? 1 : 0;
    size_t first = prefixes->variable_text.len;
    buf_add_string(&prefixes->variable_text, str_starts(name, "#") ? "#" : "");
    buf_add(&prefixes->variable_text, str_from(name, start));
    VEC_PUSH(&prefixes->variables, (struct span){first, prefixes->variable_text.len});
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
    if (kind == AWAITS_VARIABLE && reader->command.is_filecheck)
        add_variable(prefixes, value);
    if (kind == AWAITS_IMPLICIT_NOT)
        VEC_PUSH(&prefixes->implicit_nots, place_of(reader, value));
    if (kind != AWAITS_CHECK_PREFIXES && kind != AWAITS_COMMENT_PREFIXES)
        return;
    if (str_has_char(value, '%') || str_has_char(value, '$'))
        give_up_at(prefixes, value);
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

/* Takes an option that is either on or off. Any other option changes nothing. */
static void set_switch(struct checker *checker, struct str name, bool is_on) {
    if (str_is(name, "allow-unused-prefixes"))
        checker->allows_unused = is_on;
    else if (str_is(name, "enable-var-scope"))
        checker->scopes_variables = is_on;
    else if (str_is(name, "strict-whitespace"))
        checker->is_strict = is_on;
    else if (str_is(name, "match-full-lines"))
        checker->matches_lines = is_on;
}

/* What the value of an option is, if it takes one. */
static enum awaited value_of_option(struct str name) {
    if (str_is(name, "check-prefix") || str_is(name, "check-prefixes"))
        return AWAITS_CHECK_PREFIXES;
    if (str_is(name, "comment-prefixes"))
        return AWAITS_COMMENT_PREFIXES;
    if (str_is(name, "implicit-check-not"))
        return AWAITS_IMPLICIT_NOT;
    if (str_is(name, "D"))
        return AWAITS_VARIABLE;
    return str_is_among(name, "input-file dump-input dump-input-context dump-input-filter")
               ? AWAITS_OTHER_VALUE
               : AWAITS_NOTHING;
}

/* option = ( "-" | "--" ) ( name [ "=" value ] | "D" definition ) */
static void take_option(struct reader *reader, struct str word) {
    struct command *command = &reader->command;
    word = str_from(word, str_starts(word, "--") ? 2 : 1);
    if (word.len > 1 && str_take(&word, "D")) {
        take_value(reader, AWAITS_VARIABLE, word);
        return;
    }
    bool has_value = str_has_char(word, '=');
    struct str name = word;
    str_take_field(&word, '=', &name);
    set_switch(&command->checker, name, !str_is_among_caseless(word, "false 0"));
    enum awaited kind = value_of_option(name);
    command->has_check_prefixes |= kind == AWAITS_CHECK_PREFIXES;
    command->has_comment_prefixes |= kind == AWAITS_COMMENT_PREFIXES;
    command->has_implicit_check |= kind == AWAITS_IMPLICIT_NOT;
    command->has_input |= str_is(name, "input-file");
    if (has_value)
        take_value(reader, kind, word);
    else
        command->awaited = kind;
}

static enum check_file check_file_of(const struct reader *reader, struct str word) {
    if (lit_names_the_test(word))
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
    } else if (command->is_filecheck &&
               (lit_is_configured(word) || lit_is_bare_substitution(word))) {
        blame(reader->prefixes, word);
    } else if (command->is_filecheck && !command->has_check_file) {
        command->has_check_file = true;
        command->checker.file = check_file_of(reader, word);
    }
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
    if (lit_names_filecheck(word, true))
        return;
    command->is_bare = lit_is_bare_substitution(word);
    command->is_opaque = lit_is_opaque(word);
    if (!command->is_opaque)
        return;
    command->program = map_intern(&reader->prefixes->opaque, word);
    if (str_contains(word, "check") || str_contains(word, "Check"))
        blame(reader->prefixes, word);
}

/* FileCheck takes the words of FILECHECK_OPTS as options too. */
static void take_environment(struct reader *reader, struct str options) {
    reader->command.has_environment = true;
    if (str_has_char(options, '%') || str_has_char(options, '$'))
        give_up_at(reader->prefixes, options);
    for (struct str word; str_take_field(&options, ' ', &word);)
        if (!take_awaited(reader, word) && str_starts(word, "-"))
            take_option(reader, word);
}

static void add_stray(struct reader *reader, enum stray_kind kind, struct span program,
                      struct span joint) {
    VEC_PUSH(&reader->prefixes->strays,
             (struct stray){kind, reader->blank.keyword, program, place_in_file(reader, joint)});
}

/* The current word is FileCheck, and is not the first of its command. That is as it should be if
 * the program only starts it, as `xargs` and `llvm-reduce --test` do. */
static void take_late_filecheck(struct reader *reader, struct str word) {
    const struct command *command = &reader->command;
    struct str previous = str_at(reader->line, command->previous);
    if (!str_is_among(word, "FileCheck %FileCheck filecheck") || command->is_filecheck)
        return;
    if (str_is(previous, ">"))
        add_stray(reader, STRAY_REDIRECTED, place_of(reader, word), command->previous);
    else if (command->has_file && !command->is_opaque && !command->is_text_tool &&
             !str_is_among(previous, "-- not -exec --test -test"))
        add_stray(reader, STRAY_ARGUMENT, place_of(reader, word), (struct span){0, 0});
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
    command->checker.is_negated |= !command->is_filecheck && str_is(word, "not");
    command->reads_test |= lit_names_the_test(word);
    command->has_file |= command->reads_test || str_starts(word, "%t") || str_starts(word, "%S/");
    command->has_input |= str_has_char(word, '<');
    bool is_filecheck = lit_names_filecheck(word, is_program);
    if (is_filecheck && !is_program)
        take_late_filecheck(reader, word);
    command->starts_with_filecheck |= is_filecheck && is_program;

    if (take_awaited(reader, word))
        return;
    if (is_filecheck) {
        command->is_filecheck = true;
        command->checker.program = place_of(reader, path_base(word));
        command->checker.is_port = str_starts(path_base(word), "filecheck");
        /* Swift's %FileCheck allows unused prefixes. Any other substitution may also add some. */
        command->checker.allows_unused |= str_is(word, "%FileCheck");
        if (lit_is_configured(word) && !str_is(word, "%FileCheck"))
            blame(reader->prefixes, word);
    } else if ((str_has_char(word, 'F') &&
                (str_contains(word, "FileCheck ") || str_contains(word, "%FileCheck"))) ||
               (command->is_filecheck && str_starts(word, "%{") && !str_has_char(word, ':'))) {
        /* A script for another shell, or a substitution that may hold options. */
        command->is_filecheck = true;
        give_up_at(reader->prefixes, word);
    } else if (command->is_filecheck || command->may_be_filecheck) {
        take_argument(reader, word);
    }
}

static void add_checker(struct prefixes *prefixes, struct command *command) {
    struct checker checker = command->checker;
    checker.allows_unused |=
        checker.is_negated || (command->has_implicit_check && !command->has_check_prefixes);
    if (!command->has_check_prefixes)
        enable(prefixes, str_of("CHECK"), (struct span){0, 0});
    struct checker last =
        prefixes->checkers.len > 0 ? *VEC_LAST(&prefixes->checkers) : (struct checker){0};
    checker.prefixes = (struct range){last.prefixes.end, prefixes->enabled.len};
    checker.variables = (struct range){last.variables.end, prefixes->variables.len};
    for (size_t i = checker.prefixes.start; i < checker.prefixes.end; i++)
        prefixes->uses.entries.items[prefixes->enabled.items[i].index].value |=
            (checker.file == CHECK_FILE_OTHER ? PREFIX_ELSEWHERE : PREFIX_CHECKS) |
            (checker.is_negated ? PREFIX_NEGATED : 0);
    VEC_PUSH(&prefixes->checkers, checker);
}

/* Notes a FileCheck that neither a pipe nor a file feeds. One in parentheses may share a pipe. */
static void check_feed(struct reader *reader) {
    const struct command *command = &reader->command;
    struct str joint = str_at(reader->line, command->joint);
    if (command->starts_with_filecheck && !command->has_input && !command->checker.is_negated &&
        command->checker.file == CHECK_FILE_SELF && !str_starts(joint, "|&") &&
        (str_is(joint, "||") || !str_has_char(joint, '|')) &&
        !str_has_char(str_upto(reader->line, command->joint.end), '('))
        add_stray(reader, str_is(joint, "||") ? STRAY_AFTER_OR : STRAY_UNFED,
                  command->checker.program, command->joint);
}

/* Works out whether the command may run a FileCheck that the line does not show, or read the
 * test's directives in a way of its own. */
static void check_for_hidden(struct prefixes *prefixes, const struct command *command, bool pipes) {
    struct str program =
        command->is_opaque ? map_key(&prefixes->opaque, command->program) : str_of("");
    if (!command->is_filecheck && (command->has_check_prefixes || command->has_comment_prefixes))
        give_up_at(prefixes, program);
    if (command->reads_test &&
        (command->is_text_tool || (command->is_opaque && command->piped_into)))
        blame(prefixes, program);
    /* A substitution at the end of a pipeline may be FileCheck, and options that are exported may
     * reach any later command. */
    if (!command->is_filecheck && ((command->is_bare && !pipes) || command->has_environment))
        blame(prefixes, program);
}

/* `separator` is the byte of the line that ends the command. It is empty at the line's end. */
static void finish_command(struct reader *reader, struct span separator) {
    struct prefixes *prefixes = reader->prefixes;
    struct command *command = &reader->command;
    bool pipes = str_is(str_at(reader->line, separator), "|");
    check_for_hidden(prefixes, command, pipes);
    check_feed(reader);
    if (command->is_filecheck || command->has_check_prefixes)
        add_checker(prefixes, command);
    if (command->is_filecheck && !command->has_comment_prefixes)
        add_comment_prefixes(prefixes, str_of("COM,RUN"));
    if (command->previous.end == 0 && command->joint.end > 0)
        separator.start = command->joint.start;
    *command = (struct command){.piped_into = pipes,
                                .reads_test = pipes && command->is_cat && command->reads_test,
                                .joint = separator,
                                .checker = reader->blank};
}

/* Moves one word from `line` to `word`. An `&` or a `(` that touches it belongs to it, as in
 * `2>&1`, `%(line+1)` and `$(cat x)`. */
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
        size_t at = reader->line.len - line.len;
        if (str_starts(line, "&>")) {
            line = str_from(line, 1);
        } else if (char_in(line.ptr[0], SEPARATORS)) {
            finish_command(reader, (struct span){at, at + 1});
            line = str_from(line, 1);
        } else {
            word->len = 0;
            read_word(&line, word);
            reader->word = (struct span){at, reader->line.len - line.len};
            take_word(reader, buf_str(word));
            reader->command.previous = reader->word;
        }
    }
    finish_command(reader, (struct span){0, 0});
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
    if (str_all(word, CHAR_PREFIX) && word.len > 2 && !str_is_among(word, "true false pwd env")) {
        prefixes->complete = false;
        map_put(&prefixes->unknown, str_trim(line));
    }
    prefixes->complete &= !conditions.too_many;
}

static void take_rust_headers(struct reader *reader) {
    const rust_header_vec *headers = &reader->prefixes->rust_headers;
    struct buf commands = {0};
    compiletest_commands(&commands, headers);
    reader->blank.line = str_of("");
    reader->blank.keyword = headers->items[0].marker;
    reader->blank.input = compiletest_checks_ir(headers) ? LANGUAGE_IR : LANGUAGE_OTHER;
    struct str rest = buf_str(&commands);
    for (struct str line; line_take(&rest, &line);)
        take_line(reader, line);
    buf_free(&commands);
}

static void clear(struct prefixes *prefixes) {
    map_clear(&prefixes->uses);
    map_clear(&prefixes->unknown);
    map_clear(&prefixes->opaque);
    prefixes->checkers.len = prefixes->enabled.len = prefixes->strays.len = 0;
    prefixes->variables.len = prefixes->variable_text.len = prefixes->implicit_nots.len = 0;
    prefixes->rust_headers.len = 0;
}

void prefixes_read(struct prefixes *prefixes, struct str text, const struct lit_script *script,
                   struct str file_name) {
    clear(prefixes);
    if (script->commands.len == 0 && str_ends(file_name, ".rs"))
        compiletest_read(&prefixes->rust_headers, text);
    prefixes->complete =
        script->commands.len + prefixes->rust_headers.len > 0 && !script->substitutions.gave_up;
    prefixes->certain = true;
    struct reader reader = {prefixes, script, .file_name = file_name,
                            .blank.file = CHECK_FILE_UNKNOWN};
    for (size_t i = 0; i < script->commands.len; i++) {
        reader.source = &script->commands.items[i];
        reader.blank.keyword = lit_keyword_of(script, i);
        reader.blank.line = lit_expanded(script, reader.source);
        take_variants(&reader, reader.blank.line);
    }
    if (prefixes->rust_headers.len > 0)
        take_rust_headers(&reader);
    for (size_t i = 0; i < prefixes->opaque.entries.len && prefixes->checkers.len == 0; i++)
        blame(prefixes, map_key(&prefixes->opaque, i));
    prefixes->certain &= prefixes->complete;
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
    map_free(&prefixes->opaque);
    free(prefixes->variables.items);
    buf_free(&prefixes->variable_text);
    free(prefixes->implicit_nots.items);
    free(prefixes->strays.items);
    free(prefixes->rust_headers.items);
    free(prefixes->checkers.items);
    free(prefixes->enabled.items);
    buf_free(&prefixes->word);
    buf_free(&prefixes->variant.text);
    free(prefixes->variant.origins.items);
}
