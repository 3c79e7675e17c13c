/* refs:, defs:, uses: and unused:. */
#include "llgrep/search/matcher.h"

/* `ir.x` for `%ir.x`, `x.sub0` for `%x.sub0`, and so on. */
static struct str compound_of(const struct hunt *hunt, const struct name *name,
                              struct str decoded) {
    struct str written = str_at(hunt->text, name_compound(hunt->text, name));
    if (written.ptr[0] != name->sigil)
        return written;
    written = str_from(written, 1);
    if (name->kind != NAME_IR_LOCAL || !str_has_char(written, '.'))
        return written;
    struct buf *subject = &hunt->matcher->subject;
    subject->len = 0;
    buf_add(subject, str_upto(written, str_find_char(written, 0, '.') + 1));
    buf_add(subject, decoded);
    return buf_str(subject);
}

bool hunt_name_passes(const struct hunt *hunt, const struct name_test *test,
                      const struct name *name) {
    if (test->sigil && test->sigil != name->sigil)
        return false;
    struct matcher *matcher = hunt->matcher;
    struct engine *engine = hunt_engine(hunt, name->span.start);
    struct str decoded = name_decode(hunt->text, name, &matcher->decoded);
    if (test->numbering != (name->form == FORM_NUMBER ? NOT_NUMBERED : NUMBERED) &&
        pattern_matches(&test->pattern, engine, decoded))
        return true;
    if (test->tries_compound && name->kind >= NAME_IR_LOCAL)
        return pattern_matches(&test->pattern, engine, compound_of(hunt, name, decoded));
    if (!test->tries_sigil)
        return false;
    matcher->subject.len = 0;
    buf_add_char(&matcher->subject, name->sigil);
    buf_add(&matcher->subject, decoded);
    return pattern_matches(&test->pattern, engine, buf_str(&matcher->subject));
}

static void add_name(const struct hunt *hunt, const struct name *name) {
    VEC_PUSH(&hunt->matcher->names, *name);
    hunt_add(hunt, name->span);
    VEC_LAST(hunt->found)->name = (uint32_t)hunt->matcher->names.len;
}

/* Needs no outline, unless something that may be a label matches. */
void hunt_refs(struct hunt *hunt) {
    struct document *document = &hunt->matcher->document;
    const struct name_test *test = &hunt->term->name;
    struct lexer lexer = document_lexer(document);
    for (struct token token; hunt_next_token(hunt, &lexer, &token);) {
        if (token.kind != TOKEN_NAME && token.kind != TOKEN_LABEL)
            continue;
        if (hunt_name_passes(hunt, test, &token.name) &&
            (token.kind == TOKEN_NAME ||
             outline_has_name_at(document_outline(document), token.span.start)))
            add_name(hunt, &token.name);
        struct name tail;
        if (name_tail(hunt->text, &token.name, &tail) && hunt_name_passes(hunt, test, &tail))
            add_name(hunt, &tail);
    }
}

static bool has_role(const struct name *name, enum field field) {
    if (field == FIELD_UNUSED)
        return name->unused;
    return (name->role == ROLE_USE) == (field == FIELD_USES);
}

void hunt_roles(struct hunt *hunt) {
    struct document *document = &hunt->matcher->document;
    const struct term *term = hunt->term;
    const struct outline *outline = term->field == FIELD_UNUSED
                                        ? document_usage(document, term->name.sigil)
                                        : document_outline(document);
    for (size_t i = 0; i < outline->names.len; i++) {
        const struct name *name = &outline->names.items[i];
        if (has_role(name, term->field) && hunt_name_passes(hunt, &term->name, name))
            add_name(hunt, name);
    }
}
