#include "llgrep/lang/ir/excerpt.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

struct span ir_cuttable_body(struct str text, const struct section *section,
                             const struct function *function) {
    struct span body = {function->body_start, function->code.end - 1};
    if (function->is_loop || !function->is_closed || body.start == 0 || body.start > body.end ||
        text.ptr[body.end] != '}' ||
        (!section->is_line_by_line &&
         skip_plain_code(simd_kernels(), text, body, NULL) != body.end))
        return (struct span){0, 0};
    return body;
}

/* Whether a statement certainly starts on this line. ir/split.c always starts one at `%x =` and at
 * `#dbg_value`, whatever came before. */
static bool starts_statement(struct str text, size_t line) {
    size_t at = str_skip(text, line, CHAR_BLANK);
    if (str_peek(text, at) != '%')
        return str_starts(str_from(text, at), "#dbg_value(") ||
               str_starts(str_from(text, at), "#dbg_declare(");
    size_t end = str_skip(text, at + 1,
                          char_is(str_peek(text, at + 1), CHAR_DIGIT) ? CHAR_DIGIT : CHAR_NAME);
    return end > at + 1 && str_starts(str_from(text, end), " = ");
}

struct span ir_statements_around(struct str text, struct span body, size_t offset) {
    assert(body.start <= offset && offset <= body.end && body.end <= text.len);
    text = str_upto(text, body.end);
    struct span around = {line_start(text, body.start, offset), line_after(text, offset)};
    while (around.start > body.start && !starts_statement(text, around.start))
        around.start = line_start(text, body.start, around.start - 1);
    while (around.end < body.end && !starts_statement(text, around.end))
        around.end = line_after(text, around.end);
    return around;
}
