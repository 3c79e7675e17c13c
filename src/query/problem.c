#include "llgrep/query/problem.h"

#include "llgrep/base/quote.h"
#include "llgrep/base/utf8.h"
#include "llgrep/os/diag.h"

void problem_vset(struct problem *problem, struct str source, const char *place, const char *format,
                  va_list args) {
    assert(place >= source.ptr && place <= source.ptr + source.len);
    problem->source = source;
    problem->offset = (size_t)(place - source.ptr);
    problem->message.len = 0;
    buf_vprintf(&problem->message, format, args);
}

bool problem_set(struct problem *problem, struct str source, const char *place, const char *format,
                 ...) {
    va_list args;
    va_start(args, format);
    problem_vset(problem, source, place, format, args);
    va_end(args);
    return false;
}

/* Adds `text` so that each character takes one column. */
static void add_visible(struct buf *out, struct str text) {
    for (size_t start = 0, end = 0; end <= text.len; end++) {
        if (end < text.len && !char_is(text.ptr[end], CHAR_SPACE))
            continue;
        quote_controls(out, str_slice(text, start, end));
        buf_add_string(out, end < text.len ? " " : "");
        start = end + 1;
    }
}

void problem_report(const struct problem *problem) {
    enum {
        SHOWN = 70 /* At most this many characters are shown on each side of the place. */
    };
    struct str before = str_upto(problem->source, problem->offset);
    struct str after = str_from(problem->source, problem->offset);
    size_t column = utf8_count(before, before.len);
    size_t shown_after = utf8_offset(after, SHOWN);

    struct buf line = {0};
    buf_add_string(&line, column > SHOWN ? "..." : "");
    add_visible(&line, str_from(before, column > SHOWN ? utf8_offset(before, column - SHOWN) : 0));
    size_t indent = utf8_count(buf_str(&line), line.len);
    add_visible(&line, str_upto(after, shown_after));
    buf_add_string(&line, shown_after < after.len ? "..." : "");

    diag_error("bad %s: %.*s", problem->what ? problem->what : "query",
               STR_ARG(buf_str(&problem->message)));
    diag_detail("%s", buf_string(&line));
    diag_detail("%*s^", (int)indent, "");
    buf_free(&line);
}
