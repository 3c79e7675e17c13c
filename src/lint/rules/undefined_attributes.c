#include "llgrep/base/lines.h"
#include "llgrep/lint/rules/all.h"

typedef VEC(struct name) name_vec;

/* Adds the uses of `#N` in one module, and the numbers that it defines. */
static void find_groups(struct str text, const struct section *section, name_vec *uses,
                        struct map *defined) {
    struct lexer lexer = lexer_start(text, section, 1);
    text.len = section->span.end;
    for (size_t at = section->span.start;
         (at = str_find_char(text, MAX(at, lexer.pos), '#')) < text.len; at++) {
        struct token token;
        if (!char_is(str_peek(text, at + 1), CHAR_DIGIT))
            continue;
        if (!lexer_seek(&lexer, at, &token))
            break;
        if (token.kind != TOKEN_NAME || token.name.sigil != '#')
            continue;
        if (str_peek(text, str_skip(text, token.span.end, CHAR_SPACE)) == '=')
            map_put(defined, str_at(text, token.name.text));
        else
            VEC_PUSH(uses, token.name);
    }
}

/* Whether the module has a group that nothing uses, or one that has been made a comment. The number
 * may be meant for that group, so removing it is not the only repair. */
static bool has_spare_group(struct str module, const name_vec *uses, struct str text,
                            struct map *defined) {
    for (size_t i = 0; i < uses->len; i++) {
        struct str number = str_at(text, uses->items[i].text);
        if (map_get(defined, number))
            ++*map_put(defined, number);
    }
    for (size_t i = 0; i < defined->entries.len; i++)
        if (defined->entries.items[i].value == 0)
            return true;
    return str_contains(module, ";attributes #") || str_contains(module, "; attributes #");
}

static void report(struct linter *linter, const struct name *use, bool has_fix) {
    struct finding *finding = linter_report(linter, RULE_UNDEFINED_ATTRIBUTES, use->span,
                                            "there is no 'attributes %.*s', so LLVM ignores this",
                                            STR_ARG(str_at(linter->text, use->span)));
    size_t start = line_opens_at(linter->text, use->span.start)
                       ? use->span.start
                       : str_skip_back(linter->text, use->span.start, CHAR_BLANK);
    if (has_fix)
        linter_fix(linter, finding, (struct span){start, use->span.end}, str_of(""));
}

/* A file may have been taken for IR only because of its comments or its ending, and `#1` is a
 * number in assembly. */
static bool is_surely_ir(struct str text) {
    return str_contains(text, "define ") || str_contains(text, "declare ") ||
           str_contains(text, " global ");
}

static void check_module(struct linter *linter, const struct section *module) {
    struct str text = linter->text;
    name_vec uses = {0};
    struct map defined = {0};
    find_groups(text, module, &uses, &defined);
    size_t first = 0;
    while (first < uses.len && map_get(&defined, str_at(text, uses.items[first].text)))
        first++;
    if (first < uses.len && is_surely_ir(text)) {
        bool has_fix = !has_spare_group(str_at(text, module->span), &uses, text, &defined);
        for (size_t i = first; i < uses.len; i++)
            if (!map_get(&defined, str_at(text, uses.items[i].text)))
                report(linter, &uses.items[i], has_fix);
    }
    free(uses.items);
    map_free(&defined);
}

void lint_undefined_attributes(struct linter *linter) {
    const struct layout *layout = document_layout(linter->document);
    for (size_t i = 0; i < layout->sections.len; i++)
        if (layout->sections.items[i].lexicon == LEXICON_IR)
            check_module(linter, &layout->sections.items[i]);
}
