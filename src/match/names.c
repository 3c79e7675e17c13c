/* Finds names: all of them, or only definitions, uses or what is unused. */
#include "llgrep/match/finders.h"

#include "llgrep/base/lines.h"

static void add_copy(const struct finder *finder, const struct name *name) {
    finder_add(finder, name->span)->name =
        arena_copy(&finder->matcher->arena, name, 1, sizeof *name);
}

/* This needs no outline, unless something that may be a label matches. */
void find_refs(struct finder *finder) {
    struct document *document = finder->document;
    const struct name_test *test = &finder->term->name;
    struct lexer lexer = document_lexer(document);
    for (struct token token; finder_next_token(finder, &lexer, &token);) {
        size_t found = finder->found->len;
        if (token.kind != TOKEN_NAME && token.kind != TOKEN_LABEL)
            continue;
        if (finder_name_passes(finder, test, &token.name) &&
            (token.kind == TOKEN_NAME ||
             outline_has_name_at(document_outline(document), token.span.start)))
            add_copy(finder, &token.name);
        struct name tail;
        if (name_tail(finder->text, &token.name, &tail) && finder_name_passes(finder, test, &tail))
            add_copy(finder, &tail);
        if (finder->first_only && finder->found->len > found)
            finder->wanted_from = line_after(finder->text, token.span.start);
    }
}

static inline void find_in_outline(const struct finder *finder, const struct outline *outline,
                                   bool (*is_wanted)(const struct outline_name *)) {
    const struct name_test *test = &finder->term->name;
    for (size_t i = 0; i < outline->names.len; i++) {
        if (!is_wanted(&outline->names.items[i]) ||
            (test->sigil && test->sigil != outline->names.items[i].sigil))
            continue;
        struct name name = outline_name(outline, i);
        if (finder_name_passes(finder, test, &name))
            add_copy(finder, &name);
    }
}

static bool is_definition(const struct outline_name *name) {
    return name->role != ROLE_USE;
}

static bool is_use(const struct outline_name *name) {
    return name->role == ROLE_USE;
}

static bool is_unused(const struct outline_name *name) {
    return name->unused;
}

static const struct outline *outline_for(const struct finder *finder) {
    return finder->term->name.sigil == '@' ? document_skeleton(finder->document)
                                           : document_outline(finder->document);
}

void find_defs(struct finder *finder) {
    find_in_outline(finder, outline_for(finder), is_definition);
}

void find_uses(struct finder *finder) {
    find_in_outline(finder, outline_for(finder), is_use);
}

void find_unused(struct finder *finder) {
    find_in_outline(finder, document_usage(finder->document, finder->term->name.sigil), is_unused);
}
