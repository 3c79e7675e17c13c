/* The work shrinks in three steps. A function that lacks one of the pattern's words is skipped. In
 * the others, only the lines with the pattern's opcodes are lexed, if the pattern allows that. Of
 * those instructions, only the ones that the pattern reaches are parsed. */
#include "llgrep/match/inst/find.h"

#include "llgrep/lang/expected/commands.h"
#include "llgrep/lang/expected/transcript.h"
#include "llgrep/lang/ir/excerpt.h"
#include "llgrep/lang/lexicon.h"
#include "llgrep/match/attr.h"
#include "llgrep/match/inst/report.h"
#include "llgrep/match/inst/words.h"

struct inst_search {
    const struct finder *finder;
    struct unifier unifier;
    bool file_has_words;
    span_vec excerpts;
};

/* Searches the body that has just been read from `offset` on. */
static void search_instructions(struct inst_search *search, size_t offset, bool has_words) {
    const struct finder *finder = search->finder;
    struct matcher *matcher = finder->matcher;
    struct unifier *unifier = &search->unifier;
    struct body *body = &matcher->body;
    const struct test *opcode = unifier->pattern->root->parts;
    unifier_forget(unifier);
    unifier->engine = finder_engine(finder, offset);
    for (size_t i = 0; i < body->instructions.len && !matcher_gave_up(matcher); i++) {
        if (!opcode_matches(opcode, unifier->engine, body_name_at(body, i)))
            continue;
        struct instruction *instruction = body_at(body, i);
        finder_engine(finder, finder_span_of(finder, instruction->opcode->text).start);
        if (unify(unifier, instruction))
            inst_add_match(unifier, &(struct pick){.instruction = instruction});
        matcher->pattern_gave_up = unifier->gave_up;
        for (size_t j = 0; has_words && j < unifier->unparsed.len; j++)
            VEC_PUSH(&matcher->unparsed,
                     finder_span_of(finder, unifier->unparsed.items[j]->all.first->text).start);
    }
}

/* Reads only the statements that have one of the pattern's opcodes. Returns false if it cannot. */
static bool read_excerpts(struct inst_search *search, const struct function *function) {
    const struct finder *finder = search->finder;
    const struct prefilter *opcodes = &finder->term->inst->opcodes;
    if (prefilter_is_open(opcodes) || finder->document->exhaustive)
        return false;
    const struct section *section =
        section_at(document_layout(finder->document), function->code.start);
    struct span body = ir_cuttable_body(finder->text, section, function);
    if (body.start == body.end)
        return false;
    struct str code = str_at(finder->text, body);
    struct candidates candidates;
    candidates_start(&candidates, opcodes, code);
    search->excerpts.len = 0;
    struct span rest = body;
    for (size_t at = 0; (at = candidates_next(&candidates, code, at)) < code.len;) {
        /* Compilers name a value after its opcode, as in `%add`. */
        if (at > 0 && code.ptr[at - 1] == '%') {
            at++;
            continue;
        }
        struct span around = ir_statements_around(finder->text, rest, body.start + at);
        if (search->excerpts.len > 0 && around.start == rest.start)
            VEC_LAST(&search->excerpts)->end = around.end;
        else
            VEC_PUSH(&search->excerpts, around);
        rest.start = around.end;
        at = around.end - body.start;
    }
    return body_read_excerpts(&finder->matcher->body, finder->text, &search->excerpts);
}

static void search_operations(struct inst_search *search, struct span part) {
    const struct finder *finder = search->finder;
    struct body *body = &finder->matcher->body;
    bool has_words =
        search->file_has_words && words_are_in_part(finder, str_at(finder->text, part));
    if (!has_words && !finder->document->exhaustive)
        return;
    body_read_lazily(body, finder->text, part);
    if (has_words)
        finder->document->too_deep_at =
            MIN(finder->document->too_deep_at, body->mlir.module.too_deep_at);
    search_instructions(search, part.start, has_words);
}

/* Searches a function, or bare instructions if that is NULL. Where a word is missing nothing can
 * match, so even a search without shortcuts reports no unparsed instruction there. */
static void search_body(struct inst_search *search, struct span span, enum language_id language,
                        const struct function *function) {
    const struct finder *finder = search->finder;
    struct matcher *matcher = finder->matcher;
    bool has_words = search->file_has_words && words_are_in(finder, str_at(finder->text, span));
    if (!has_words && !finder->document->exhaustive)
        return;
    if (!function)
        body_read_span(&matcher->body, finder->text, span, language);
    else if (!read_excerpts(search, function))
        body_read_function(&matcher->body, finder->text, function);
    search_instructions(search, span.start, has_words);
}

static void search_header(struct inst_search *search, struct span span) {
    const struct finder *finder = search->finder;
    bool has_words = search->file_has_words && words_are_in(finder, str_at(finder->text, span));
    if (!has_words && !finder->document->exhaustive)
        return;
    body_read_header(&finder->matcher->body, finder->text, span);
    search_instructions(search, span.start, has_words);
}

static void search_headers(struct inst_search *search, struct span section) {
    const struct inst_pattern *pattern = search->finder->term->inst;
    const struct outline *outline = document_skeleton(search->finder->document);
    const function_vec *functions = &outline->functions;
    for (size_t i = VEC_COUNT_BELOW(functions, code.start, section.start);
         pattern->sees_definitions && i < functions->len &&
         functions->items[i].code.start < section.end;
         i++) {
        const struct function *function = &functions->items[i];
        search_header(search, (struct span){function->code.start, function->body_start
                                                                      ? function->body_start
                                                                      : function->code.end});
    }
    const size_t *starts = outline->declarations.items;
    size_t count = pattern->sees_declarations ? outline->declarations.len : 0;
    for (size_t i = count_below(starts, count, sizeof *starts, section.start);
         i < count && starts[i] < section.end; i++)
        search_header(search, declaration_span(search->finder->text, outline, i, section.end));
}

/* A section without any function may be bare instructions, as they are pasted or piped. */
static void search_functions(struct inst_search *search, struct span section,
                             enum language_id language) {
    struct document *document = search->finder->document;
    const function_vec *functions = &document_skeleton(document)->functions;
    size_t first = VEC_COUNT_BELOW(functions, code.start, section.start);
    size_t end = VEC_COUNT_BELOW(functions, code.start, section.end);
    if (first == end && !(section.start == 0 && document->context.has_function))
        search_body(search, section, language, NULL);
    for (size_t i = first; i < end; i++)
        search_body(search, functions->items[i].code, language, &functions->items[i]);
}

static bool sees_headers(const struct inst_pattern *pattern) {
    return pattern->sees_declarations || pattern->sees_definitions;
}

static void search_code(struct inst_search *search) {
    const struct finder *finder = search->finder;
    const struct layout *layout = document_layout(finder->document);
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        enum language_id id = section_language(section);
        if (!(finder->term->inst->languages & 1U << id) ||
            section->lexicon != languages[id].code_lexicon)
            continue;
        search->unifier.module = section->module;
        if (id == LANGUAGE_IR && sees_headers(finder->term->inst))
            search_headers(search, section->span);
        if (!finder->term->inst->sees_instructions)
            continue;
        if (languages[id].has_regions)
            search_operations(search, section->span);
        else if (languages[id].function_parts)
            search_functions(search, section->span, id);
        else
            search_body(search, section->span, id, NULL);
    }
}

static void search_transcript(struct inst_search *search, struct transcript *transcript) {
    const struct finder *finder = search->finder;
    while (transcript_next(transcript)) {
        bool has_words = words_are_in(finder, transcript_text(transcript));
        if (has_words || finder->document->exhaustive) {
            transcript_read(transcript, &finder->matcher->body);
            search_instructions(search, 0, has_words);
        }
    }
}

static void search_checks(struct inst_search *search) {
    const struct finder *finder = search->finder;
    struct check_commands commands = {.document = finder->document};
    struct transcript transcript = {0};
    search->unifier.module = NO_INDEX; /* The `#0` of a check is not that of the test's code. */
    finder->matcher->body.wants_headers = sees_headers(finder->term->inst);
    while (check_commands_next(&commands, finder->term->inst->languages)) {
        for (enum language_id id = 0; id < LANGUAGE_COUNT; id++) {
            if (commands.languages & 1U << id) {
                transcript_start(&transcript, finder->text, &commands.directives, id);
                search_transcript(search, &transcript);
            }
        }
    }
    finder->matcher->body.wants_headers = false;
    transcript_free(&transcript);
    check_commands_free(&commands);
}

void find_inst(struct finder *finder) {
    struct inst_search search = {finder, .file_has_words = words_are_in_code(finder)};
    bool reads_code = search.file_has_words || finder->document->exhaustive;
    if (!reads_code && !finder->term->sees_checks)
        return;
    search.unifier = unifier_make(finder->term->inst, &finder->matcher->arena);
    search.unifier.document = finder->document;
    search.unifier.body = &finder->matcher->body;
    search.unifier.take_pick = inst_add_match;
    search.unifier.context = finder;
    if (reads_code)
        search_code(&search);
    if (finder->term->sees_checks)
        search_checks(&search);
    /* Two roots may pick one part, and commands that share a directive each find its match. */
    matches_sort(finder->found);
    free(search.unifier.unparsed.items);
    free(search.excerpts.items);
}
