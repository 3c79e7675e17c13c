#include "llgrep/match/attr.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/opcodes.h"

/* A `define`, a `declare` or a call. */
struct owner {
    const struct lexeme *first;
    size_t module;
    struct span summary; /* See `summary_above`. It is empty for a call. */
};

static bool attribute_passes(const struct finder *finder, struct lexemes attribute) {
    struct buf *spelled = &finder->matcher->subject;
    spelled->len = 0;
    size_t name_len = attribute_print(spelled, attribute);
    struct engine *engine =
        finder_engine(finder, finder_span_of(finder, attribute.first->text).start);
    const struct pattern *pattern = &finder->term->pattern;
    return pattern_matches(pattern, engine, str_upto(buf_str(spelled), name_len)) ||
           (name_len < spelled->len && pattern_matches(pattern, engine, buf_str(spelled)));
}

/* The dump of one function has `#0` without its definition. But LLVM lists the attributes of that
 * group, except those that are strings, in a comment above the header. This gives that list. */
static struct span summary_above(const struct finder *finder, size_t header) {
    if (header == 0 || !layout_dump_at(document_layout(finder->document), header))
        return (struct span){0, 0};
    struct span line = line_content(finder->text, line_around(finder->text, 0, header - 1));
    struct str list = str_at(finder->text, line);
    return str_take(&list, "; Function Attrs:") ? finder_span_of(finder, list)
                                                : (struct span){0, 0};
}

static bool summary_passes(const struct finder *finder, struct span summary) {
    lexeme_vec words = {0};
    lexemes_read(&words, finder->text, summary, LEXICON_IR, &finder->matcher->arena);
    struct lexemes rest = lexemes_of(&words);
    bool passes = false;
    for (struct lexemes attribute; !passes && header_next_attribute(&rest, &attribute);)
        passes = attribute_passes(finder, attribute);
    free(words.items);
    return passes;
}

static bool group_passes(const struct finder *finder, const struct owner *owner,
                         struct str number) {
    const struct words *group =
        attribute_group(document_attribute_groups(finder->document), owner->module, number);
    if (!group)
        return owner->summary.start < owner->summary.end && summary_passes(finder, owner->summary);
    for (size_t i = 0; i < group->len; i++)
        if (attribute_passes(finder, group->items[i]))
            return true;
    return false;
}

/* The row is the owner's first line. The match is the attribute or its `#N` if that stands there,
 * and otherwise the owner's first token. */
static void consider(const struct finder *finder, const struct owner *owner,
                     struct lexemes attribute) {
    bool passes = attribute.first->sigil == '#' ? group_passes(finder, owner, attribute.first->name)
                                                : attribute_passes(finder, attribute);
    if (!passes)
        return;
    struct span first = finder_span_of(finder, owner->first->text);
    struct span span = finder_span_of(finder, lexemes_text(attribute));
    bool on_first_line = !str_has_char(str_slice(finder->text, first.start, span.end), '\n');
    struct match *match = finder_add(finder, on_first_line ? span : first);
    if (!on_first_line || attribute.first->sigil == '#')
        match->details = &indirect_match;
}

static void search_header(const struct finder *finder, struct span span, size_t module) {
    struct body *body = &finder->matcher->body;
    struct lexemes header = body_read_lexemes(body, finder->text, span);
    struct owner owner = {header.first, module, summary_above(finder, span.start)};
    struct lexemes rest = header_after_parameters(header);
    for (struct lexemes attribute; header_next_attribute(&rest, &attribute);)
        consider(finder, &owner, attribute);
}

static void search_calls(const struct finder *finder, const struct function *function) {
    struct body *body = &finder->matcher->body;
    body_read_function(body, finder->text, function);
    for (size_t i = 0; i < body->instructions.len; i++) {
        struct instruction *call = &body->instructions.items[i];
        if (!call->info || call->info->shape != SHAPE_CALL || !body_parse(body, call))
            continue;
        struct owner owner = {call->all.first, .module = function->module};
        for (size_t j = 0; j < call->function_attribute_count; j++)
            consider(finder, &owner, call->words.items[call->first_function_attribute + j]);
    }
}

/* All the metadata of a module may follow its last declaration, which ends before any `name =`. */
static size_t declaration_end(struct str text, struct span span) {
    struct section section = {.span = span, .lexicon = LEXICON_IR};
    struct lexer lexer = lexer_start(text, &section, 1);
    struct token last = {.kind = TOKEN_COMMENT};
    for (struct token token; lexer_next(&lexer, &token); last = token)
        if (last.kind == TOKEN_NAME && text.ptr[token.span.start] == '=')
            return last.span.start;
    return span.end;
}

struct span declaration_span(struct str text, const struct outline *outline, size_t index,
                             size_t limit) {
    enum {
        LONG_HEADER = 4096 /* bytes, past which it pays to look for the end first */
    };
    struct span span = {outline->declarations.items[index], limit};
    if (index + 1 < outline->declarations.len)
        span.end = MIN(span.end, outline->declarations.items[index + 1]);
    size_t next = VEC_COUNT_BELOW(&outline->functions, code.start, span.start);
    if (next < outline->functions.len)
        span.end = MIN(span.end, outline->functions.items[next].code.start);
    if (span.end - span.start > LONG_HEADER)
        span.end = declaration_end(text, span);
    return span;
}

static void search_declarations(const struct finder *finder, const struct outline *outline) {
    const struct section *section = document_layout(finder->document)->sections.items;
    for (size_t i = 0; i < outline->declarations.len; i++) {
        size_t start = outline->declarations.items[i];
        while (start >= section->span.end)
            section++;
        search_header(finder, declaration_span(finder->text, outline, i, section->span.end),
                      section->module);
    }
}

void find_attr(struct finder *finder) {
    const struct outline *outline = document_skeleton(finder->document);
    search_declarations(finder, outline);
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        if (function->language != LANGUAGE_IR)
            continue;
        size_t header_end = function->body_start ? function->body_start : function->code.end;
        if (!function->is_loop)
            search_header(finder, (struct span){function->code.start, header_end},
                          function->module);
        search_calls(finder, function);
    }
    matches_sort(finder->found);
}
