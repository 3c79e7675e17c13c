/* Only functions that have the pattern's words are divided into instructions, and only the
 * instructions that the pattern reaches are parsed. */
#include "llgrep/match/inst.h"

#include "llgrep/match/unify.h"

static size_t required_count(const struct finder *finder) {
    return finder->document->exhaustive ? 0 : finder->term->inst->required.len;
}

static bool has_required_words(const struct finder *finder, struct span span) {
    struct candidates candidates;
    for (size_t i = 0; i < required_count(finder); i++)
        if (!candidates_start(&candidates, finder->term->inst->required.items[i],
                              str_at(finder->text, span)))
            return false;
    return true;
}

/* Many files have a word only in their CHECK lines, and need no outline. */
static bool has_words_in_code(const struct finder *finder) {
    for (size_t i = 0; i < required_count(finder); i++) {
        struct candidates candidates;
        if (!candidates_start(&candidates, finder->term->inst->required.items[i], finder->text))
            return false;
        struct lexer lexer = document_lexer(finder->document);
        struct token token = {.kind = TOKEN_COMMENT};
        while (token.kind == TOKEN_COMMENT) {
            size_t candidate = candidates_next(&candidates, finder->text, lexer.pos);
            if (candidate == finder->text.len || !lexer_seek(&lexer, candidate, &token))
                return false;
        }
    }
    return true;
}

static int compare_spans(const void *left, const void *right) {
    return compare_sizes(((const struct span *)left)->start, ((const struct span *)right)->start);
}

static void add_related(const struct finder *finder, const struct unifier *unifier,
                        struct match_details *details) {
    size_t count = unifier->pattern->tests.len;
    struct span *related = arena_alloc(&finder->matcher->arena, count, sizeof *related);
    for (size_t i = 0; i < count; i++)
        related[i] = finder_span_of(finder, lexemes_text(unifier->matched[i]->all));
    qsort(related, count, sizeof *related, compare_spans);
    details->related = related;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || related[i].start != related[i - 1].start)
            related[details->related_count++] = related[i];
}

static void add_captures(const struct finder *finder, const struct unifier *unifier,
                         struct match_details *details) {
    const struct inst_pattern *pattern = unifier->pattern;
    struct capture *captures =
        arena_alloc(&finder->matcher->arena, pattern->variables.len, sizeof *captures);
    details->captures = captures;
    for (size_t i = 0; i < pattern->variables.len; i++) {
        struct lexemes value = unifier->bindings[i].value;
        /* The name of an unnamed result is not in the text. */
        if (lexemes_count(value) > 0 && !value.first->is_implied)
            captures[details->capture_count++] =
                (struct capture){.name = pattern->variables.items[i].name->text,
                                 .text = lexemes_text(value),
                                 .span = finder_span_of(finder, lexemes_text(value))};
    }
}

static void add_match(const struct finder *finder, const struct unifier *unifier,
                      const struct instruction *root) {
    struct str text = lexemes_text(root->all);
    struct match *match = finder_add(finder, finder_span_of(finder, text));
    if (unifier->pattern->tests.len == 1 && unifier->pattern->variables.len == 0 &&
        !str_has_char(text, '\n'))
        return;
    struct match_details *details = arena_alloc(&finder->matcher->arena, 1, sizeof *details);
    add_related(finder, unifier, details);
    add_captures(finder, unifier, details);
    match->details = details;
}

static void search_body(const struct finder *finder, struct unifier *unifier) {
    struct matcher *matcher = finder->matcher;
    for (size_t i = 0; i < matcher->body.instructions.len && !matcher_gave_up(matcher); i++) {
        struct instruction *instruction = &matcher->body.instructions.items[i];
        unifier->engine =
            finder_engine(finder, finder_span_of(finder, instruction->opcode->text).start);
        if (unify(unifier, instruction))
            add_match(finder, unifier, instruction);
        matcher->pattern_gave_up = unifier->gave_up;
    }
}

static void search_span(const struct finder *finder, struct unifier *unifier, struct span span,
                        enum language_id language) {
    if (has_required_words(finder, span)) {
        body_read_span(unifier->body, finder->text, span, language);
        search_body(finder, unifier);
    }
}

/* A section without any function may be bare instructions, as they are pasted or piped. */
static void search_ir(const struct finder *finder, struct unifier *unifier, struct span section) {
    const function_vec *functions = &document_skeleton(unifier->document)->functions;
    size_t first = VEC_COUNT_BELOW(functions, code.start, section.start);
    size_t end = VEC_COUNT_BELOW(functions, code.start, section.end);
    if (first == end && !(section.start == 0 && finder->document->context.has_function))
        search_span(finder, unifier, section, LANGUAGE_IR);
    for (size_t i = first; i < end; i++) {
        if (has_required_words(finder, functions->items[i].code)) {
            body_read_function(unifier->body, finder->text, &functions->items[i]);
            search_body(finder, unifier);
        }
    }
}

void find_inst(struct finder *finder) {
    const struct inst_pattern *pattern = finder->term->inst;
    struct matcher *matcher = finder->matcher;
    if (!has_words_in_code(finder))
        return;
    struct unifier unifier = {
        .pattern = pattern,
        .document = finder->document,
        .body = &matcher->body,
        .bindings = arena_alloc(&matcher->arena, pattern->variables.len, sizeof *unifier.bindings),
        .matched = arena_alloc(&matcher->arena, pattern->tests.len, sizeof *unifier.matched),
    };
    const struct layout *layout = document_layout(finder->document);
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        unifier.module = section->module;
        if (section->lexicon == LEXICON_IR && pattern->for_ir)
            search_ir(finder, &unifier, section->span);
        else if (section->lexicon == LEXICON_BODY && pattern->for_mir)
            search_span(finder, &unifier, section->span, LANGUAGE_MIR);
    }
}
