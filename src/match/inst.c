/* Only functions that have the pattern's words are divided into instructions, and only the
 * instructions that the pattern reaches are parsed. */
#include "llgrep/match/inst.h"

#include "llgrep/lang/expected/commands.h"
#include "llgrep/lang/expected/transcript.h"
#include "llgrep/lang/lexicon.h"
#include "llgrep/match/unify.h"

struct inst_search {
    const struct finder *finder;
    struct unifier unifier;
    bool file_has_words;
};

static bool has_required_words(const struct finder *finder, struct str text) {
    struct candidates candidates;
    for (size_t i = 0; i < finder->term->inst->required.len; i++)
        if (!candidates_start(&candidates, finder->term->inst->required.items[i], text))
            return false;
    return true;
}

/* Many files have a word only in their CHECK lines, and need no outline. */
static bool has_words_in_code(const struct finder *finder) {
    for (size_t i = 0; i < finder->term->inst->required.len; i++) {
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

/* The variables with names become captures. The others hold the instructions that have matched. */
static struct match_details *details_of(const struct finder *finder,
                                        const struct unifier *unifier) {
    const variable_vec *variables = &unifier->pattern->variables;
    struct arena *arena = &finder->matcher->arena;
    struct match_details *details = arena_alloc(arena, 1, sizeof *details);
    struct capture *captures = arena_alloc(arena, variables->len, sizeof *captures);
    struct span *related = arena_alloc(arena, variables->len, sizeof *related);
    size_t count = 0;
    for (size_t i = 0; i < variables->len; i++) {
        const struct lexeme *name = variables->items[i].name;
        struct lexemes value = unifier->bindings[i].value;
        if (lexemes_count(value) == 0 || value.first->is_implied)
            continue;
        if (name)
            captures[details->capture_count++] =
                (struct capture){.name = name->text, .text = lexemes_text(value)};
        else
            related[count++] = finder_span_of(finder, lexemes_text(value));
    }
    qsort(related, count, sizeof *related, compare_spans);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || related[i].start != related[i - 1].start)
            related[details->related_count++] = related[i];
    details->captures = captures;
    details->related = related;
    return details;
}

static void add_match(const struct finder *finder, const struct unifier *unifier,
                      const struct instruction *root) {
    struct str text = lexemes_text(root->all);
    struct match *match = finder_add(finder, finder_span_of(finder, text));
    if (unifier->bound_count > 1 || str_has_char(text, '\n'))
        match->details = details_of(finder, unifier);
}

/* Searches the body that has just been read. */
static void search_instructions(struct inst_search *search, bool has_words) {
    const struct finder *finder = search->finder;
    struct matcher *matcher = finder->matcher;
    struct unifier *unifier = &search->unifier;
    for (size_t i = 0; i < matcher->body.instructions.len && !matcher_gave_up(matcher); i++) {
        struct instruction *instruction = &matcher->body.instructions.items[i];
        unifier->engine =
            finder_engine(finder, finder_span_of(finder, instruction->opcode->text).start);
        if (unify(unifier, instruction))
            add_match(finder, unifier, instruction);
        matcher->pattern_gave_up = unifier->gave_up;
        for (size_t j = 0; has_words && j < unifier->unparsed.len; j++)
            VEC_PUSH(&matcher->unparsed,
                     finder_span_of(finder, unifier->unparsed.items[j]->all.first->text).start);
    }
}

/* Searches a function, or bare instructions if that is NULL. Where a word is missing nothing can
 * match, so even a search without shortcuts reports no unparsed instruction there. */
static void search_body(struct inst_search *search, struct span span, enum language_id language,
                        const struct function *function) {
    const struct finder *finder = search->finder;
    struct matcher *matcher = finder->matcher;
    bool has_words =
        search->file_has_words && has_required_words(finder, str_at(finder->text, span));
    if (!has_words && !finder->document->exhaustive)
        return;
    if (function)
        body_read_function(&matcher->body, finder->text, function);
    else
        body_read_span(&matcher->body, finder->text, span, language);
    search_instructions(search, has_words);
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
        if (languages[id].function_parts)
            search_functions(search, section->span, id);
        else
            search_body(search, section->span, id, NULL);
    }
}

static void search_transcript(struct inst_search *search, struct transcript *transcript) {
    const struct finder *finder = search->finder;
    while (transcript_next(transcript)) {
        bool has_words = has_required_words(finder, transcript_text(transcript));
        if (has_words || finder->document->exhaustive) {
            transcript_read(transcript, &finder->matcher->body);
            search_instructions(search, has_words);
        }
    }
}

/* Commands that share a directive each find its match, which sorting leaves once. */
static void search_checks(struct inst_search *search) {
    const struct finder *finder = search->finder;
    struct check_commands commands = {.document = finder->document};
    struct transcript transcript = {0};
    search->unifier.module = NO_INDEX; /* The `#0` of a check is not that of the test's code. */
    while (check_commands_next(&commands, finder->term->inst->languages)) {
        for (enum language_id id = 0; id < LANGUAGE_COUNT; id++) {
            if (commands.languages & 1U << id) {
                transcript_start(&transcript, finder->text, &commands.directives, id);
                search_transcript(search, &transcript);
            }
        }
    }
    transcript_free(&transcript);
    check_commands_free(&commands);
    matches_sort(finder->found);
}

void find_inst(struct finder *finder) {
    struct inst_search search = {finder, .file_has_words = has_words_in_code(finder)};
    bool reads_code = search.file_has_words || finder->document->exhaustive;
    if (!reads_code && !finder->term->sees_checks)
        return;
    search.unifier = unifier_make(finder->term->inst, &finder->matcher->arena);
    search.unifier.document = finder->document;
    search.unifier.body = &finder->matcher->body;
    if (reads_code)
        search_code(&search);
    if (finder->term->sees_checks)
        search_checks(&search);
    free(search.unifier.unparsed.items);
}
