#include "llgrep/cli/suite.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/find.h"
#include "llgrep/base/path.h"
#include "llgrep/base/shell.h"
#include "llgrep/cli/appearance.h"

#include <errno.h>
#include <unistd.h>

static void add_word(suite_vec *lines, bool opens_line, size_t number, struct str word) {
    if (opens_line) {
        VEC_PUSH(lines, (struct suite_line){.number = number});
        VEC_PUSH(&VEC_LAST(lines)->words, str_copy(str_of("llgrep")));
    }
    string_vec *words = &VEC_LAST(lines)->words;
    VEC_RESERVE(words, 2);
    words->items[words->len++] = str_copy(word);
    words->items[words->len] = NULL;
}

/* A quote ends on its line. Otherwise two stray ones could swallow the gates between them. */
static const char *take_word(struct str *text, struct buf *word) {
    word->len = 0;
    if (!shell_take_word(text, "", word) || str_has_char(buf_str(word), '\n'))
        return "a quote is not closed on this line";
    return str_has_char(buf_str(word), '\0') ? "this line has a NUL byte" : NULL;
}

const char *suite_parse(suite_vec *lines, struct str text, size_t *error_line) {
    struct buf word = {0};
    const char *error = NULL;
    bool opens_line = true;
    for (*error_line = 1; text.len > 0 && !error;) {
        struct str before = text;
        if (str_take(&text, "\n")) {
            opens_line = true;
        } else if (char_is(text.ptr[0], CHAR_SPACE)) {
            text = str_from(text, 1);
        } else if (text.ptr[0] == '#') {
            text = str_from(text, str_find_char(text, 0, '\n'));
        } else if (!str_take(&text, "\\\n") && !str_take(&text, "\\\r\n")) {
            if ((error = take_word(&text, &word)))
                break;
            add_word(lines, opens_line, *error_line, buf_str(&word));
            opens_line = false;
        }
        *error_line += count_newlines(simd_kernels(), str_upto(before, before.len - text.len));
    }
    buf_free(&word);
    return error;
}

void suite_free(suite_vec *lines) {
    for (size_t i = 0; i < lines->len; i++)
        string_vec_free(&lines->items[i].words);
    free(lines->items);
}

static bool load(suite_vec *lines, const char *path) {
    const char *name = source_name(path);
    struct source source = {0};
    int error = source_read_operand(&source, path);
    size_t line = 0;
    const char *fault = error ? NULL : suite_parse(lines, source.text, &line);
    source_free(&source);
    if (error)
        return diag_error("%s: %s", name, source_explain(error));
    if (fault)
        return diag_error("%s:%zu: %s", name, line, fault);
    return lines->len > 0 || diag_error("%s: the suite has no gate", name);
}

struct suite {
    const struct options *options;
    struct setting setting;
    struct gate speaker;
    size_t counts[STATUS_ERROR + 1];
    size_t patched_gates;
};

static void run_line(struct suite *suite, const struct suite_line *line) {
    struct buf place = {0};
    buf_printf(&place, "%s:%zu", suite->speaker.file, line->number);
    diag_set_place(buf_string(&place));

    struct options options;
    enum status status = STATUS_ERROR;
    if (options_parse(&options, line->words.len, line->words.items, suite->options)) {
        struct setting setting = suite->setting;
        if (options.action != ACTION_FORBID || options.patch)
            setting.changes = NULL;
        else if (options.paths.len == 0 && options.lists.len == 0)
            setting.annotation_dir = NULL; /* its paths are the patch's own */
        suite->patched_gates += setting.changes != NULL;
        status = run(&options, &setting);
    }
    options_free(&options);
    diag_set_place(NULL);
    buf_free(&place);

    suite->counts[status]++;
    if (status != STATUS_SUCCESS)
        gate_say(&suite->speaker, REMARK_FAULT, str_of(suite->speaker.file),
                 "the gate on line %zu %s", line->number,
                 status == STATUS_FAILURE ? "failed" : "had an error");
}

static enum status run_lines(struct suite *suite, const suite_vec *lines) {
    for (size_t i = 0; i < lines->len; i++)
        run_line(suite, &lines->items[i]);
    if (suite->setting.changes && suite->patched_gates == 0)
        diag_note("--added-in applies to the --forbid lines of a suite, and this one has none");
    const size_t *counts = suite->counts;
    gate_say(&suite->speaker, REMARK_PLAIN, str_of(suite->speaker.file),
             "%zu gate%s: %zu passed, %zu failed, %zu with errors", lines->len, plural(lines->len),
             counts[STATUS_SUCCESS], counts[STATUS_FAILURE], counts[STATUS_ERROR]);
    if (counts[STATUS_ERROR] > 0)
        return STATUS_ERROR;
    return counts[STATUS_FAILURE] > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
}

enum status suite_run(const struct options *options, const char *update_command) {
    suite_vec lines = {0};
    struct changes changes = {0};
    char *dir = str_copy(path_prefix(str_of(options->subject)));
    struct suite suite = {
        .options = options,
        .setting = {update_command, dir, options->patch ? &changes : NULL},
        .speaker = {.file = source_name(options->subject), .voice = appearance_voice(options)},
    };
    /* The patch is placed first, since its paths are not relative to the suite. */
    bool ready = load(&lines, options->subject) &&
                 (!options->patch || changes_load(&changes, options->patch)) &&
                 (!*dir || chdir(dir) == 0 || diag_error("%s: %s", dir, strerror(errno)));
    enum status status = ready ? run_lines(&suite, &lines) : STATUS_ERROR;
    free(dir);
    changes_free(&changes);
    suite_free(&lines);
    return status;
}
