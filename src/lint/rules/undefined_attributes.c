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

/* The number may be a slip for that of a group which nothing uses, or its group may have been made
 * a comment. Removing the number is then only one of two repairs. */
static bool has_spare_group(struct str module, const name_vec *uses, struct str text,
                            struct map *defined) {
    for (size_t i = 0, index; i < uses->len; i++)
        if (map_find(defined, str_at(text, uses->items[i].text), &index))
            defined->entries.items[index].value = 1;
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

void lint_undefined_attributes(struct linter *linter) {
    /* A file may have been taken for IR only because of its comments or its ending, and `#1` is a
     * number in assembly. */
    if (!str_contains(linter->text, "define ") && !str_contains(linter->text, "declare ") &&
        !str_contains(linter->text, " global "))
        return;
    const struct layout *layout = document_layout(linter->document);
    name_vec uses = {0};
    struct map defined = {0};
    for (size_t i = 0; i < layout->sections.len; i++) {
        if (layout->sections.items[i].lexicon != LEXICON_IR)
            continue;
        uses.len = 0;
        map_clear(&defined);
        find_groups(linter->text, &layout->sections.items[i], &uses, &defined);
        size_t first = 0;
        while (first < uses.len && map_get(&defined, str_at(linter->text, uses.items[first].text)))
            first++;
        bool has_fix = first < uses.len &&
                       !has_spare_group(str_at(linter->text, layout->sections.items[i].span), &uses,
                                        linter->text, &defined);
        for (size_t j = first; j < uses.len; j++)
            if (!map_get(&defined, str_at(linter->text, uses.items[j].text)))
                report(linter, &uses.items[j], has_fix);
    }
    free(uses.items);
    map_free(&defined);
}
