/* Finds a FileCheck that is cut off from the output that it should read. */
#include "llgrep/lang/lit/run_reader.h"

static void add_stray(struct run_reader *reader, enum stray_kind kind, struct span program,
                      struct span joint) {
    VEC_PUSH(&reader->prefixes->strays,
             (struct stray){kind, reader->blank.keyword, program, reader_locate(reader, joint)});
}

void strays_check_argument(struct run_reader *reader, struct str word) {
    const struct shell_command *command = &reader->command;
    struct str previous = str_at(reader->line, command->previous);
    if (!str_is_among(word, "FileCheck %FileCheck filecheck") || command->is_filecheck)
        return;
    /* No pipe can simply take the place of `2>`, so that is no joint. */
    if (str_ends(previous, ">"))
        add_stray(reader, STRAY_REDIRECTED, reader_locate_word(reader, word),
                  str_is_among(previous, "> >>") ? command->previous : (struct span){0, 0});
    else if (command->has_file && !command->is_opaque && !command->is_text_tool &&
             !str_is_among(previous, "-- not -exec --test -test"))
        add_stray(reader, STRAY_ARGUMENT, reader_locate_word(reader, word), (struct span){0, 0});
}

void strays_check_feed(struct run_reader *reader) {
    const struct shell_command *command = &reader->command;
    struct str joint = str_at(reader->line, command->joint);
    bool is_piped = str_starts(joint, "|&") || (str_has_char(joint, '|') && !str_is(joint, "||"));
    if (!command->starts_with_filecheck || is_piped || command->has_input ||
        !checker_judges_test(&command->checker))
        return;
    /* A command in parentheses may share a pipe with the others there. */
    if (!str_has_char(str_upto(reader->line, command->joint.end), '('))
        add_stray(reader, str_is(joint, "||") ? STRAY_AFTER_OR : STRAY_UNFED,
                  command->checker.program, command->joint);
}
