#include "llgrep/lang/lit/prefixes.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/shell.h"

/* One command of a pipeline or list. */
struct command {
    bool started;
    bool is_filecheck;
    bool may_be_filecheck;   /* its program is a substitution */
    unsigned given;          /* the prefix uses that options have set */
    enum prefix_use awaited; /* that of an option whose value is the next word, or 0 */
};

static void add(struct prefixes *prefixes, struct str prefix, enum prefix_use use) {
    if (str_all(prefix, CHAR_PREFIX))
        *map_put(&prefixes->uses, prefix) |= use;
    else if (str_has_char(prefix, '%') || str_has_char(prefix, '$'))
        prefixes->complete = false;
}

static void add_list(struct prefixes *prefixes, struct str list, enum prefix_use use) {
    for (size_t start = 0, end; start < list.len; start = end + 1) {
        end = str_find_char(list, start, ',');
        add(prefixes, str_slice(list, start, end), use);
    }
}

/* option = ( "-" | "--" ) ( "check-prefix" [ "es" ] | "comment-prefixes" ) [ "=" list ] */
static void take_option(struct prefixes *prefixes, struct command *command, struct str word) {
    enum prefix_use use = PREFIX_CHECKS;
    if (!str_take(&word, "--") && !str_take(&word, "-"))
        return;
    if (str_take(&word, "comment-prefixes"))
        use = PREFIX_COMMENTS;
    else if (!str_take(&word, "check-prefixes") && !str_take(&word, "check-prefix"))
        return;
    command->given |= use;
    if (str_take(&word, "="))
        add_list(prefixes, word, use);
    else if (word.len == 0)
        command->awaited = use;
}

static void take_word(struct prefixes *prefixes, struct command *command, struct str word) {
    /* llvm-reduce runs `--test FileCheck`, and passes each `--test-arg` on to it. */
    if (str_is(word, "--test-arg") || str_is(word, "-test-arg"))
        return;
    if (!str_take(&word, "--test-arg="))
        str_take(&word, "-test-arg=");

    if (!command->started)
        command->may_be_filecheck = str_starts(word, "%");
    command->started = !str_is(word, "not");
    if (command->awaited) {
        add_list(prefixes, word, command->awaited);
        command->awaited = 0;
    } else if (str_ends(word, "FileCheck")) {
        command->is_filecheck = true;
    } else if (str_contains(word, "FileCheck ") || str_contains(word, "%FileCheck") ||
               (command->is_filecheck && str_starts(word, "%{") && !str_has_char(word, ':'))) {
        /* A script for another shell, or a substitution that may hold options. */
        command->is_filecheck = true;
        prefixes->complete = false;
    } else if (command->is_filecheck || command->may_be_filecheck) {
        take_option(prefixes, command, word);
    }
}

static void finish(struct prefixes *prefixes, struct command *command) {
    if (command->given && !command->is_filecheck)
        prefixes->complete = false;
    if (command->is_filecheck && !(command->given & PREFIX_CHECKS))
        add(prefixes, str_of("CHECK"), PREFIX_CHECKS);
    if (command->is_filecheck && !(command->given & PREFIX_COMMENTS))
        add_list(prefixes, str_of("COM,RUN"), PREFIX_COMMENTS);
    *command = (struct command){0};
}

static void take_line(struct prefixes *prefixes, struct str line) {
    static const char separators[] = "|;&()";
    struct command command = {0};
    while ((line = str_from(line, str_skip(line, 0, CHAR_SPACE))).len > 0) {
        if (str_take(&line, "&>"))
            continue;
        if (char_in(line.ptr[0], separators)) {
            finish(prefixes, &command);
            line = str_from(line, 1);
            continue;
        }
        prefixes->word.len = 0;
        shell_take_word(&line, separators, &prefixes->word);
        take_word(prefixes, &command, buf_str(&prefixes->word));
        if (str_ends(buf_str(&prefixes->word), ">"))
            str_take(&line, "&"); /* of 2>&1 */
    }
    finish(prefixes, &command);
}

void prefixes_read(struct prefixes *prefixes, const struct lit_script *script) {
    map_clear(&prefixes->uses);
    prefixes->complete = script->commands.len > 0;
    for (size_t i = 0; i < script->commands.len; i++)
        take_line(prefixes, str_at(buf_str(&script->joined), script->commands.items[i].joined));

    struct str definitions = buf_str(&script->definitions);
    for (struct str line; line_take(&definitions, &line);) {
        if (str_contains(line, "FileCheck") || str_contains(line, "check-prefix")) {
            take_line(prefixes, line);
            prefixes->complete = false;
        }
    }
    /* Where nothing runs FileCheck, `COM:` still shows that a line is off on purpose. */
    if (prefixes->uses.entries.len == 0)
        add_list(prefixes, str_of("COM,RUN"), PREFIX_COMMENTS);
}

void prefixes_free(struct prefixes *prefixes) {
    map_free(&prefixes->uses);
    buf_free(&prefixes->word);
}
