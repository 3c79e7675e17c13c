/* Reads the arguments of a FileCheck command. */
#include "llgrep/base/path.h"
#include "llgrep/lang/lit/programs.h"
#include "llgrep/lang/lit/run_reader.h"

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

static void take_value(struct run_reader *reader, enum awaited kind, struct str value) {
    struct prefixes *prefixes = reader->prefixes;
    if (kind == AWAITS_VARIABLE && reader->command.is_filecheck)
        add_variable(prefixes, value);
    if (kind == AWAITS_IMPLICIT_NOT)
        VEC_PUSH(&prefixes->implicit_nots, reader_locate_word(reader, value));
    if (kind != AWAITS_CHECK_PREFIXES && kind != AWAITS_COMMENT_PREFIXES)
        return;
    for (struct str prefix; str_take_field(&value, ',', &prefix);) {
        struct str written = str_upto(prefix, str_skip(prefix, 0, CHAR_PREFIX));
        if (written.len < prefix.len && (str_has_char(prefix, '%') || str_has_char(prefix, '$'))) {
            if (kind == AWAITS_CHECK_PREFIXES && str_ends(written, "-"))
                map_put(&prefixes->partial, prefix);
            else
                prefixes_give_up(prefixes, prefix);
        } else if (kind == AWAITS_COMMENT_PREFIXES) {
            prefixes_add_comments(prefixes, prefix);
        } else if (written.len == prefix.len && prefix.len > 0) {
            prefixes_enable(prefixes, prefix, reader_locate_word(reader, prefix));
        }
    }
}

bool options_take_awaited(struct run_reader *reader, struct str word) {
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
static void take_option(struct run_reader *reader, struct str word) {
    struct shell_command *command = &reader->command;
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

static enum check_file check_file_of(const struct run_reader *reader, struct str word) {
    if (lit_names_the_test(word))
        return CHECK_FILE_SELF;
    bool is_beside = str_starts(word, "%S/") || str_starts(word, "%p/") || str_starts(word, "%s.");
    return is_beside && reader->file_name.len > 0 && !str_has_char(str_from(word, 1), '%') &&
                   !str_equal(path_base(word), reader->file_name)
               ? CHECK_FILE_OTHER
               : CHECK_FILE_UNKNOWN;
}

void options_take_argument(struct run_reader *reader, struct str word) {
    struct shell_command *command = &reader->command;
    struct str redirection = str_from(word, str_skip(word, 0, CHAR_DIGIT));
    if (str_starts(word, "-") && word.len > 1) {
        take_option(reader, word);
    } else if (char_in(str_peek(redirection, 0), "<>")) {
        if (str_is_among(redirection, "< > >>"))
            command->awaited = AWAITS_OTHER_VALUE;
    } else if (command->is_filecheck &&
               (char_in(str_peek(word, 0), "@`") || str_starts(word, "$("))) {
        reader->prefixes->complete = false; /* A file or a command gives further arguments. */
    } else if (command->is_filecheck &&
               (lit_is_configured(word) || lit_is_bare_substitution(word))) {
        prefixes_blame(reader->prefixes, word);
    } else if (command->is_filecheck && !command->has_check_file) {
        command->has_check_file = true;
        command->checker.file = check_file_of(reader, word);
    }
}

void options_take_environment(struct run_reader *reader, struct str options) {
    reader->command.has_environment = true;
    if (str_has_char(options, '%') || str_has_char(options, '$'))
        prefixes_give_up(reader->prefixes, options);
    for (struct str word; str_take_field(&options, ' ', &word);)
        if (!options_take_awaited(reader, word) && str_starts(word, "-"))
            take_option(reader, word);
}
