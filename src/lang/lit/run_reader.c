#include "llgrep/lang/lit/run_reader.h"

#include "llgrep/base/path.h"
#include "llgrep/lang/lit/programs.h"

#define TEXT_TOOLS "sed grep egrep fgrep awk perl cut"

struct span reader_locate(const struct run_reader *reader, struct span span) {
    assert(span.start <= span.end && span.end <= reader->line.len);
    size_t len = span.end - span.start;
    if (!reader->source || len == 0)
        return (struct span){0, 0};
    const size_t *origins = reader->prefixes->variant.origins.items;
    if (reader->is_variant)
        span = (struct span){origins[span.start], origins[span.end - 1] + 1};
    return span.end - span.start == len ? lit_place(reader->script, reader->source, span)
                                        : (struct span){0, 0};
}

/* The slice lies at least as far into the word as it does into the unquoted word. */
struct span reader_locate_word(const struct run_reader *reader, struct str slice) {
    for (size_t start = reader->word.start + (size_t)(slice.ptr - reader->unquoted.ptr);
         start + slice.len <= reader->word.end; start++)
        if (str_equal(str_slice(reader->line, start, start + slice.len), slice))
            return reader_locate(reader, (struct span){start, start + slice.len});
    return (struct span){0, 0};
}

static void take_program(struct run_reader *reader, struct str word) {
    struct shell_command *command = &reader->command;
    if (str_is(word, "not") || str_is(word, "--crash") || str_is(word, "env") ||
        str_peek(word, str_skip(word, 0, CHAR_WORD)) == '=')
        return;
    command->has_program = true;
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
        prefixes_blame(reader->prefixes, word);
}

static void take_filecheck(struct run_reader *reader, struct str word) {
    struct checker *checker = &reader->command.checker;
    reader->command.is_filecheck = true;
    checker->program = reader_locate_word(reader, path_base(word));
    checker->is_port = str_starts(path_base(word), "filecheck");
    /* Swift's %FileCheck allows unused prefixes. Any other substitution may add unknown options. */
    if (str_is(word, "%FileCheck"))
        checker->allows_unused = true;
    else if (lit_is_configured(word))
        prefixes_blame(reader->prefixes, word);
}

/* Whether `word` is a script for another shell that runs FileCheck, or a substitution that may hold
 * FileCheck's options. */
static bool hides_options(const struct shell_command *command, struct str word) {
    return (str_has_char(word, 'F') &&
            (str_contains(word, "FileCheck ") || str_contains(word, "%FileCheck"))) ||
           (command->is_filecheck && str_starts(word, "%{") && !str_has_char(word, ':'));
}

void reader_take_word(struct run_reader *reader) {
    struct str word = reader->unquoted;
    struct shell_command *command = &reader->command;
    /* llvm-reduce runs `--test FileCheck`, and passes each `--test-arg` on to it. */
    if (str_is(word, "--test-arg") || str_is(word, "-test-arg"))
        return;
    if (!str_take(&word, "--test-arg="))
        str_take(&word, "-test-arg=");
    if (str_take(&word, "FILECHECK_OPTS=")) {
        options_take_environment(reader, word);
        return;
    }
    bool is_program = !command->has_program;
    if (is_program)
        take_program(reader, word);
    command->checker.is_negated |= !command->is_filecheck && str_is(word, "not");
    command->reads_test |= lit_names_the_test(word);
    command->has_file |= command->reads_test || str_starts(word, "%t") || str_starts(word, "%S/");
    command->has_input |= str_has_char(word, '<');
    bool is_filecheck = lit_names_filecheck(word, is_program);
    if (is_filecheck && !is_program)
        strays_check_argument(reader, word);
    command->starts_with_filecheck |= is_filecheck && is_program;

    if (options_take_awaited(reader, word))
        return;
    if (is_filecheck) {
        take_filecheck(reader, word);
    } else if (hides_options(command, word)) {
        command->is_filecheck = true;
        prefixes_give_up(reader->prefixes, word);
    } else if (command->is_filecheck || command->may_be_filecheck) {
        options_take_argument(reader, word);
    }
}

/* The checker gets the prefixes and the variables that have been added since the last one. */
static void add_checker(struct prefixes *prefixes, struct shell_command *command) {
    struct checker checker = command->checker;
    checker.allows_unused |=
        checker.is_negated || (command->has_implicit_check && !command->has_check_prefixes);
    if (!command->has_check_prefixes)
        prefixes_enable(prefixes, str_of("CHECK"), (struct span){0, 0});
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

/* Works out whether the command may run a FileCheck that the line does not show, or read the
 * test's directives in a way of its own. */
static void check_for_hidden(struct prefixes *prefixes, const struct shell_command *command,
                             bool pipes) {
    struct str program =
        command->is_opaque ? map_key(&prefixes->opaque, command->program) : str_of("");
    if (!command->is_filecheck && (command->has_check_prefixes || command->has_comment_prefixes))
        prefixes_give_up(prefixes, program);
    if (command->reads_test &&
        (command->is_text_tool || (command->is_opaque && command->follows_pipe)))
        prefixes_blame(prefixes, program);
    /* A substitution at the end of a pipeline may be FileCheck, and options that are exported may
     * reach any later command. */
    if (!command->is_filecheck && ((command->is_bare && !pipes) || command->has_environment))
        prefixes_blame(prefixes, program);
}

void reader_finish_command(struct run_reader *reader, struct span separator) {
    struct prefixes *prefixes = reader->prefixes;
    struct shell_command *command = &reader->command;
    bool pipes = str_is(str_at(reader->line, separator), "|");
    check_for_hidden(prefixes, command, pipes);
    strays_check_feed(reader);
    if (command->is_filecheck || command->has_check_prefixes)
        add_checker(prefixes, command);
    if (command->is_filecheck && !command->has_comment_prefixes)
        prefixes_add_comments(prefixes, str_of("COM,RUN"));
    /* An empty command lies between the two bytes of `||` or `&&`, which make one joint. */
    if (command->previous.end == 0 && command->joint.end > 0)
        separator.start = command->joint.start;
    *command = (struct shell_command){.follows_pipe = pipes,
                                      .reads_test = pipes && command->is_cat && command->reads_test,
                                      .joint = separator,
                                      .checker = reader->blank};
}
