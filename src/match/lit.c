/* Finds text in RUN commands and in FileCheck directives. */
#include "llgrep/match/finders.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/directive.h"

void find_check(struct finder *finder) {
    const struct prefixes *prefixes = document_prefixes(finder->document);
    for (struct span line = {0, 0}; finder_next_line(finder, &line);) {
        struct span content = line_content(finder->text, line);
        struct directive directive;
        if (filecheck_live(prefixes, finder->text, content, &directive))
            finder_search_marked(finder, (struct span){directive.prefix.start, content.end},
                                 directive.pattern);
    }
}

/* Adds a match for each RUN line that has a part of `match`, a span of the script's joined text.
 * `segment` is the first line that may have one, and moves on with the matches. */
static void add_shares(const struct finder *finder, const struct lit_segment **segment,
                       const struct lit_segment *last, struct span match,
                       const struct match_details *details) {
    while (*segment < last && (*segment)[1].joined_from <= match.start)
        ++*segment;
    if (*segment < last && (*segment)[1].joined_from < match.end)
        details = &indirect_match;
    for (const struct lit_segment *at = *segment; at <= last; at++) {
        if (at > *segment && at->joined_from >= match.end)
            break;
        size_t start = at->text.start + (MAX(match.start, at->joined_from) - at->joined_from);
        size_t end = at->text.start + (match.end - at->joined_from);
        finder_add(finder, (struct span){start, MIN(end, at->text.end)})->details = details;
    }
}

static bool overlap(struct span a, struct span b) {
    return a.start < b.end && b.start < a.end;
}

/* Whether one of the sorted `matches` overlaps `span`. The search starts at `*next` and moves it
 * on, so the spans must come in order. */
static bool has_match_over(const match_vec *matches, size_t *next, struct span span) {
    while (*next < matches->len && matches->items[*next].span.end <= span.start)
        ++*next;
    return *next < matches->len && overlap(matches->items[*next].span, span);
}

/* Text that a DEFINE line puts into a command is found at its `%{name}`, unless one of the
 * `written` matches is there already. */
static void add_references(const struct finder *finder, const struct lit_script *script,
                           const struct lit_command *command, const match_vec *written) {
    match_vec expanded = {0};
    struct finder in_expanded = *finder;
    in_expanded.found = &expanded;
    in_expanded.first_only = false;
    finder_search(&in_expanded, lit_expanded(script, command), command->expanded.start);
    const struct lit_segment *segment = &script->segments.items[command->segments.start];
    size_t next_expanded = 0;
    size_t next_written = 0;
    for (size_t i = command->references.start; i < command->references.end; i++) {
        const struct reference *reference = &script->substitutions.references.items[i];
        if (has_match_over(&expanded, &next_expanded, reference->expanded) &&
            !has_match_over(written, &next_written, reference->written))
            add_shares(finder, &segment, &script->segments.items[command->segments.end - 1],
                       reference->written, &indirect_match);
    }
    free(expanded.items);
}

void find_run(struct finder *finder) {
    const struct lit_script *script = document_script(finder->document);
    match_vec joined_matches = {0};
    struct finder in_joined = *finder;
    in_joined.found = &joined_matches;
    in_joined.first_only = false; /* a command has several lines */
    for (size_t i = 0; i < script->commands.len; i++) {
        const struct lit_command *command = &script->commands.items[i];
        const struct lit_segment *segment = &script->segments.items[command->segments.start];
        const struct lit_segment *last = &script->segments.items[command->segments.end - 1];
        bool had_failed = finder->matcher->engine.error != 0;
        joined_matches.len = 0;
        finder_search(&in_joined, str_at(buf_str(&script->joined), command->joined),
                      command->joined.start);
        if (command->references.start < command->references.end)
            add_references(finder, script, command, &joined_matches);
        if (!had_failed)
            finder->matcher->engine_offset = segment->keyword;
        for (size_t j = 0; j < joined_matches.len; j++)
            add_shares(finder, &segment, last, joined_matches.items[j].span,
                       joined_matches.items[j].details);
    }
    free(joined_matches.items);
    if (script->substitutions.references.len > 0)
        matches_sort(finder->found);
}

/* Whether a look-alike stands where a directive would be written, and not in code or a string.
 * `token` is the last one lexed. */
static bool is_placed_as_directive(const struct finder *finder, struct lexer *lexer,
                                   struct token *token, const struct directive *directive) {
    size_t start = directive->prefix.start;
    if (!lexer->section)
        *lexer = document_lexer(finder->document);
    if (token->span.end <= start && !lexer_seek(lexer, start, token))
        return false;
    if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING)
        return token->kind == TOKEN_COMMENT;
    /* Tests in other languages mix their comment markers. */
    while (section_has_syntax(lexer->section) && start > 0 &&
           char_in(finder->text.ptr[start - 1], MARKER_BYTES " \t"))
        start--;
    return directive->state == DIRECTIVE_DEAD && line_opens_at(finder->text, start) &&
           !outline_has_name_at(document_outline(finder->document), start);
}

/* Gives the next line that may have a directive. If the term has no literal to search for, `line`
 * starts at the line's first colon. */
static bool next_line_with_colon(struct finder *finder, struct span *line) {
    if (!prefilter_is_open(&finder->term->prefilter))
        return finder_next_line(finder, line);
    size_t colon = find_either(finder->text, line->end, ':', ':');
    *line = (struct span){colon, line_after(finder->text, colon)};
    return colon < finder->text.len;
}

void find_dead(struct finder *finder) {
    struct document *document = finder->document;
    const struct prefixes *prefixes = document_prefixes(document);
    if (!prefixes->complete)
        return;
    struct lexer lexer = {0}; /* most files never need it */
    struct token token = {0};
    for (struct span line = {0, 0}; next_line_with_colon(finder, &line);) {
        struct span rest = line;
        for (struct directive found; filecheck_next(prefixes, finder->text, &rest, &found);) {
            if (found.state == DIRECTIVE_LIVE ||
                (found.state == DIRECTIVE_PROSE && !finder->term->accepts_prose) ||
                map_value(&prefixes->uses, str_at(finder->text, found.prefix)) & PREFIX_ELSEWHERE)
                continue;
            if (pattern_matches(&finder->term->pattern, finder_engine(finder, line.start),
                                str_at(finder->text, found.prefix)) &&
                is_placed_as_directive(finder, &lexer, &token, &found)) {
                finder_add(finder, found.prefix);
                break;
            }
        }
    }
}
