#include "llgrep/gate/baseline.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"

#include <errno.h>

/* Later releases must go on reading every version that has been written. */
#define SIGNATURE "# llgrep baseline"
#define VERSION 1
#define QUERY_KEY "# query:"
#define OPTIONS_KEY "# options:"

/* Moves to the next line that is not blank. */
static bool next_line(struct str *rest, struct str *line, size_t *number) {
    for (++*number; line_take(rest, line); ++*number) {
        *line = str_trim(*line);
        if (line->len > 0)
            return true;
    }
    return false;
}

static bool take_field(struct str *rest, const char *key, struct buf *value, size_t *number) {
    struct str line;
    if (!next_line(rest, &line, number) || !str_take(&line, key) || str_has_char(line, '\0'))
        return false;
    buf_add(value, str_trim(line));
    return true;
}

/* entry = count blank path */
static const char *parse_entry(struct baseline *baseline, struct str line, struct buf *path) {
    size_t count;
    if (!str_take_number(&line, &count) || !char_is(str_peek(line, 0), CHAR_BLANK))
        return "expected a count and a path";
    line = str_trim(line);
    path->len = 0;
    if (!str_starts(line, "\""))
        buf_add(path, line);
    else if (!unquote_git(path, &line) || line.len > 0)
        return "this quoted path is malformed";
    if (path->len == 0 || str_has_char(buf_str(path), '\0'))
        return "expected a path";
    if (map_get(&baseline->counts, buf_str(path)))
        return "this path is listed twice";
    *map_put(&baseline->counts, buf_str(path)) = count;
    return NULL;
}

const char *baseline_parse(struct baseline *baseline, struct str text, size_t *error_line) {
    struct str line;
    size_t version;
    *error_line = 0;
    if (!next_line(&text, &line, error_line) || !str_take(&line, SIGNATURE " ") ||
        !str_take_number(&line, &version) || line.len > 0)
        return "this is no baseline: it does not start with '" SIGNATURE "' and a version";
    if (version != VERSION)
        return "this llgrep does not know that version of the format; it needs a newer one";
    if (!take_field(&text, QUERY_KEY, &baseline->query, error_line))
        return "expected '" QUERY_KEY "'";
    if (!take_field(&text, OPTIONS_KEY, &baseline->options, error_line))
        return "expected '" OPTIONS_KEY "'";

    struct buf path = {0};
    const char *error = NULL;
    while (!error && next_line(&text, &line, error_line))
        error = parse_entry(baseline, line, &path);
    buf_free(&path);
    return error;
}

static bool check_same(const char *path, const char *what, const struct buf *stored,
                       const struct buf *wanted) {
    if (str_equal(buf_str(stored), buf_str(wanted)))
        return true;
    return diag_error("%s: the baseline was made with the %s '%.*s', not '%.*s'. To start it "
                      "afresh, delete it and use --update",
                      path, what, STR_ARG(buf_str(stored)), STR_ARG(buf_str(wanted)));
}

bool baseline_load(struct baseline *baseline, const char *path, const struct baseline *wanted,
                   bool *exists) {
    struct source source = {0};
    int error = source_read_path(&source, path);
    size_t line = 0;
    const char *fault = error ? NULL : baseline_parse(baseline, source.decoded.text, &line);
    source_free(&source);
    *exists = error != ENOENT;
    if (!*exists) {
        buf_add(&baseline->query, buf_str(&wanted->query));
        buf_add(&baseline->options, buf_str(&wanted->options));
        return true;
    }
    if (error)
        return diag_error("%s: %s", path, file_explain(error));
    if (fault)
        return diag_error("%s:%zu: %s", path, line, fault);
    return check_same(path, "query", &baseline->query, &wanted->query) &&
           check_same(path, "options", &baseline->options, &wanted->options);
}

static int compare_paths(const void *left, const void *right) {
    return str_compare(*(const struct str *)left, *(const struct str *)right);
}

void baseline_print(struct buf *out, const struct baseline *baseline) {
    buf_printf(out, SIGNATURE " %d\n" QUERY_KEY " %.*s\n" OPTIONS_KEY "%s%.*s\n", VERSION,
               STR_ARG(buf_str(&baseline->query)), baseline->options.len ? " " : "",
               STR_ARG(buf_str(&baseline->options)));
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < baseline->counts.entries.len; i++)
        if (baseline->counts.entries.items[i].value > 0)
            VEC_PUSH(&paths, map_key(&baseline->counts, i));
    VEC_SORT(&paths, compare_paths);
    for (size_t i = 0; i < paths.len; i++) {
        struct str path = paths.items[i];
        buf_add_number(out, map_value(&baseline->counts, path));
        buf_add_char(out, ' ');
        if (str_trim(path).len < path.len)
            quote_git(out, path);
        else
            quote_path(out, path);
        buf_add_char(out, '\n');
    }
    free(paths.items);
}

void baseline_free(struct baseline *baseline) {
    buf_free(&baseline->query);
    buf_free(&baseline->options);
    map_free(&baseline->counts);
}
