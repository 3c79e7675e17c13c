#include "llgrep/lang/ir/line_outline.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lexer.h"

struct line {
    size_t end;
    bool is_header; /* it starts with `define` or `declare` */
    bool has_function_name;
};

static bool is_definition(struct line *line, const struct name *name, char next) {
    if (!line->is_header)
        return next == '=';
    if (line->has_function_name)
        return name->sigil == '%' && char_in(next, ",)");
    line->has_function_name = name->sigil == '@';
    return line->has_function_name;
}

void ir_outline_lines(struct outline *outline, struct str text, const struct section *section) {
    struct line line = {0};
    struct lexer lexer = lexer_start(text, section, 1);
    for (struct token token; lexer_next(&lexer, &token);) {
        bool is_first = token.span.start >= line.end;
        if (is_first)
            line = (struct line){line_after(text, token.span.start),
                                 .is_header =
                                     str_is_among(str_at(text, token.span), "define declare")};
        if (token.kind == TOKEN_NAME) {
            char next = str_peek(text, str_skip(text, token.span.end, CHAR_BLANK));
            token.name.role = is_definition(&line, &token.name, next) ? ROLE_DEFINITION : ROLE_USE;
            outline_add_name(outline, &token.name);
        } else if (token.kind == TOKEN_LABEL && is_first) {
            /* More than a comment after it makes it a field of metadata. */
            char next = str_peek(text, str_skip(text, token.span.end + 1, CHAR_BLANK));
            token.name.role = ROLE_DEFINITION;
            if (char_is(next, CHAR_SPACE) || char_in(next, ";~"))
                outline_add_name(outline, &token.name);
        }
    }
}
