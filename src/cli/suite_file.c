#include "llgrep/cli/suite_file.h"

#include "llgrep/base/find.h"
#include "llgrep/base/shell.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"

/* Whether unquoting `typed` into `word` has dropped a backslash that was probably meant for a
 * regex, as in `\b` or `\.`. */
static bool lost_backslash(struct str typed, struct str word) {
    for (size_t i = 0; (i = str_find_char(typed, i, '\\')) + 1 < typed.len; i += 2) {
        const char escape[] = {'\\', typed.ptr[i + 1], '\0'};
        if (!char_is(escape[1], CHAR_SPACE) && !char_in(escape[1], "\\\"'#") &&
            !str_contains(word, escape))
            return true;
    }
    return false;
}

static void add_word(struct suite_line *line, struct str typed, struct str word) {
    if (line->altered_word == 0 && lost_backslash(typed, word))
        line->altered_word = line->words.len;
    VEC_RESERVE(&line->words, 2);
    line->words.items[line->words.len++] = str_copy(word);
    line->words.items[line->words.len] = NULL;
}

static void add_line(suite_vec *lines, size_t number) {
    VEC_PUSH(lines, (struct suite_line){.number = number});
    VEC_PUSH(&VEC_LAST(lines)->words, str_copy(str_of("llgrep")));
}

/* A quote must be closed on its line. Otherwise two stray quotes would swallow the gates between
 * them. */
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
    for (*error_line = 1; text.len > 0;) {
        struct str before = text;
        if (str_take(&text, "\n")) {
            opens_line = true;
        } else if (char_is(text.ptr[0], CHAR_SPACE)) {
            text = str_from(text, 1);
        } else if (text.ptr[0] == '#') {
            text = str_from(text, str_find_char(text, 0, '\n'));
        } else if (!str_take(&text, "\\\n") && !str_take(&text, "\\\r\n")) {
            error = take_word(&text, &word);
            if (error)
                break;
            if (opens_line)
                add_line(lines, *error_line);
            add_word(VEC_LAST(lines), str_upto(before, before.len - text.len), buf_str(&word));
            opens_line = false;
        }
        *error_line += count_newlines(simd_kernels(), str_upto(before, before.len - text.len));
    }
    buf_free(&word);
    return error;
}

bool suite_load(suite_vec *lines, const char *path) {
    struct source source = {0};
    size_t line = 0;
    bool was_read = source_read_operand(&source, path);
    const char *fault = was_read ? suite_parse(lines, source.decoded.text, &line) : NULL;
    source_free(&source);
    if (fault)
        return diag_error("%s:%zu: %s", file_operand_name(path), line, fault);
    if (was_read && lines->len == 0)
        return diag_error("%s: the suite has no gate", file_operand_name(path));
    return was_read;
}

void suite_hint_at_backslash(const struct suite_line *line) {
    if (line->altered_word)
        diag_hint("a backslash quotes here as in a shell, so this was read as '%s'; to keep it, "
                  "put the word between single quotes",
                  line->words.items[line->altered_word]);
}

void suite_free(suite_vec *lines) {
    for (size_t i = 0; i < lines->len; i++)
        string_vec_free(&lines->items[i].words);
    free(lines->items);
}
