#include "llgrep/input/narrow.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"

#include <unistd.h>

static void add_path(struct inputs *inputs, struct passed_over *passed, struct str path) {
    if (path.len > 0 && filter_takes_path(inputs->filter, path, 0))
        roots_add(&inputs->roots, ROOT_LISTED, str_copy(path), NULL);
    else
        filter_note_path(inputs->filter, passed, path, 0);
}

static void add_fields(struct inputs *inputs, struct passed_over *passed, struct str bytes) {
    for (struct str path; str_take_field(&bytes, '\0', &path);)
        add_path(inputs, passed, path);
}

/* A stray blank after `a.ll` would hide its ending, and the file would be left out in silence. So
 * such blanks are dropped, unless a file really has them in its name. */
static struct str without_stray_blanks(struct str line) {
    struct str trimmed = str_upto(line, str_skip_back(line, line.len, CHAR_BLANK));
    if (trimmed.len == line.len)
        return line;
    char *path = str_copy(line);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists ? line : trimmed;
}

static void add_lines(struct inputs *inputs, struct passed_over *passed, struct str text) {
    struct buf unquoted = {0};
    for (struct str line; line_take(&text, &line);) {
        /* Without -z, git quotes an unusual path, and so does `llgrep -l`. */
        struct str rest = line;
        unquoted.len = 0;
        bool quoted = unquote_git(&unquoted, &rest) && str_trim(rest).len == 0;
        add_path(inputs, passed, quoted ? buf_str(&unquoted) : without_stray_blanks(line));
    }
    buf_free(&unquoted);
}

/* A list with NUL in it is separated by NUL, unless it is lines that were saved as UTF-16 or
 * UTF-32. Those decode to a text with newlines and without NUL. */
static bool is_nul_separated(const struct source *source) {
    struct str text = source->decoded.text;
    return str_has_char(source->file.bytes, '\0') &&
           (str_has_char(text, '\0') || !str_has_char(text, '\n'));
}

bool list_add_roots(struct inputs *inputs, const char *list) {
    size_t before = inputs->roots.len;
    struct source source = {0};
    struct passed_over passed = {0};
    bool was_read = source_read_operand(&source, list);
    if (was_read && is_nul_separated(&source))
        add_fields(inputs, &passed, source.file.bytes);
    else if (was_read)
        add_lines(inputs, &passed, source.decoded.text);
    source_free(&source);

    if (!was_read || inputs->roots.len > before) {
        *inputs->left_out_mlir |= passed.mlir;
        return was_read;
    }
    const char *name = file_operand_name(list);
    const char *advice = passed_over_advice(passed);
    if (inputs->required)
        return diag_error("%s: the list names no file to search%s", name, advice);
    diag_note("%s: the list names no file to search%s", name, advice);
    return true;
}
