#include "llgrep/lang/mir/outline.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lexer.h"

/* The state of the instruction that is being read, which is one line. */
struct body_line {
    size_t end;
    size_t undecided;  /* The index of the first name that an `=` would define, or NO_INDEX. */
    bool has_def_flag; /* The current operand has had `def` or `implicit-def`. */
};

static void define_registers(struct outline *outline, size_t first) {
    for (size_t i = first; i < outline->names.len; i++)
        if (outline->names.items[i].kind == NAME_REGISTER)
            outline->names.items[i].role = ROLE_DEFINITION;
}

static void follow_token(struct outline *outline, struct body_line *line, struct str token) {
    if (str_is(token, "=")) {
        define_registers(outline, line->undecided);
        line->undecided = NO_INDEX;
    } else if (str_is(token, ",")) {
        line->has_def_flag = false;
    } else if (str_is(token, "def") || str_is(token, "implicit-def")) {
        line->has_def_flag = true;
    }
}

/* A function's first block needs no use. */
static bool is_entry_block(const struct outline *outline, const struct section *section,
                           const struct name *name) {
    return name->kind == NAME_BLOCK && name->role == ROLE_DEFINITION &&
           (outline->names.len == 0 || VEC_LAST(&outline->names)->start < section->span.start);
}

/* Whether it is the first `!9` of `'!9 = distinct !{!9}'`, under `machineMetadataNodes:`. */
static bool defines_metadata(struct str text, const struct section *section,
                             const struct name *name) {
    return name->sigil == '!' && section->lexicon == LEXICON_YAML &&
           str_peek(text, str_skip(text, name->span.end, CHAR_BLANK)) == '=';
}

/* Outside the line that names a function, a global is always a use. */
static void outline_globals(struct outline *outline, struct str text,
                            const struct section *section) {
    struct lexer lexer = lexer_start(text, section, 1);
    struct token token;
    for (size_t at; (at = find_either(lexer.text, lexer.pos, '@', '@')) < lexer.text.len &&
                    lexer_seek(&lexer, at, &token);)
        if (token.kind == TOKEN_NAME && token.name.sigil == '@')
            outline_add_name(outline, &token.name);
}

void mir_outline(struct outline *outline, struct str text, const struct section *section,
                 enum outline_detail detail) {
    if (detail == OUTLINE_COARSE && section->lexicon != LEXICON_FUNCTION_NAME &&
        section->lexicon != LEXICON_BANNER) {
        outline_globals(outline, text, section);
        return;
    }
    struct body_line line = {0};
    struct lexer lexer = lexer_start(text, section, 1);
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.span.start >= line.end && token.kind != TOKEN_COMMENT)
            line = (struct body_line){.end = line_after(text, token.span.start),
                                      .undecided = outline->names.len};
        if (token.kind != TOKEN_NAME) {
            if (section->lexicon == LEXICON_BODY)
                follow_token(outline, &line, str_at(text, token.span));
            continue;
        }
        if (is_entry_block(outline, section, &token.name))
            token.name.role = ROLE_EXEMPT;
        else if ((line.has_def_flag && token.name.kind == NAME_REGISTER) ||
                 defines_metadata(text, section, &token.name))
            token.name.role = ROLE_DEFINITION;
        outline_add_name(outline, &token.name);
        struct name tail;
        if (name_tail(text, &token.name, &tail))
            outline_add_name(outline, &tail);
    }
}
