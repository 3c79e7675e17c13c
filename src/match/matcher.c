#include "llgrep/match/matcher.h"

#include "llgrep/base/lines.h"

void matcher_free(struct matcher *matcher) {
    document_free(&matcher->document);
    body_free(&matcher->body);
    linter_free(&matcher->linter);
    arena_free(&matcher->arena);
    engine_free(&matcher->engine);
    free(matcher->unparsed.items);
    free(matcher->tokens.items);
    free(matcher->groups.items);
    buf_free(&matcher->subject);
    name_scratch_free(&matcher->name_scratch);
}

void finder_take_groups(const struct finder *finder) {
    struct matcher *matcher = finder->matcher;
    for (size_t i = 0; i < matcher->engine.groups.len; i++) {
        struct str group = matcher->engine.groups.items[i];
        group.ptr = arena_copy(&matcher->arena, group.ptr, group.len, 1);
        VEC_PUSH(&matcher->groups, (struct capture){.name = str_of(""), .text = group});
    }
    matcher->engine.groups.len = 0;
}

const struct match_details *finder_details_with_groups(const struct finder *finder) {
    struct matcher *matcher = finder->matcher;
    finder_take_groups(finder);
    if (matcher->groups.len == 0)
        return NULL;
    struct match_details *details = arena_alloc(&matcher->arena, 1, sizeof *details);
    details->captures = arena_copy(&matcher->arena, matcher->groups.items, matcher->groups.len,
                                   sizeof(struct capture));
    details->capture_count = matcher->groups.len;
    matcher->groups.len = 0;
    return details;
}

bool finder_next_line(struct finder *finder, struct span *line) {
    size_t candidate = candidates_next(&finder->candidates, finder->text, line->end);
    if (candidate == finder->text.len)
        return false;
    *line = line_around(finder->text, line->end, candidate);
    return true;
}

bool finder_next_token(struct finder *finder, struct lexer *lexer, struct token *token) {
    if (prefilter_is_open(&finder->term->prefilter))
        return lexer_next(lexer, token);
    size_t candidate =
        candidates_next(&finder->candidates, finder->text, MAX(lexer->pos, finder->wanted_from));
    return candidate < finder->text.len && lexer_seek(lexer, candidate, token);
}

void finder_add_in_subject(const struct finder *finder, size_t before, struct span match) {
    match_vec *found = finder->found;
    bool has_one = found->len > before;
    if (has_one && match.start == match.end)
        return;
    if (has_one && VEC_LAST(found)->span.start == VEC_LAST(found)->span.end)
        found->len--;
    finder_add(finder, match);
}

/* Each match of each of the term's values counts, even where two overlap. */
static bool search_words(const struct finder *finder, struct str subject, size_t base) {
    const struct term *term = finder->term;
    struct engine *engine = finder_engine(finder, base);
    size_t before = finder->found->len;
    for (size_t start = 0; start < subject.len; start = str_skip(subject, start, CHAR_WORD) + 1) {
        if (!char_is(subject.ptr[start], CHAR_WORD) ||
            !str_has_char(buf_str(&term->initials), char_lower(subject.ptr[start])))
            continue;
        for (size_t end = start; char_is(str_peek(subject, end), CHAR_NAME);) {
            end = str_skip(subject, end + 1, CHAR_WORD);
            if (end - start > term->longest)
                break;
            if (pattern_matches(&term->pattern, engine, str_slice(subject, start, end)))
                finder_add(finder, (struct span){base + start, base + end});
        }
        if (finder->first_only && finder->found->len > before)
            break;
    }
    return finder->found->len > before;
}

bool finder_search(const struct finder *finder, struct str subject, size_t base) {
    if (finder->term->longest > 0)
        return search_words(finder, subject, base);
    struct engine *engine = finder_engine(finder, base);
    size_t before = finder->found->len;
    struct span match;
    for (size_t from = 0;
         from <= subject.len && pattern_find(&finder->term->pattern, engine, subject, from, &match);
         from = MAX(match.end, match.start + 1)) {
        finder_add_in_subject(finder, before, (struct span){base + match.start, base + match.end});
        if (finder->first_only)
            break;
    }
    return finder->found->len > before;
}

void finder_search_marked(const struct finder *finder, struct span whole, size_t marker_end) {
    struct span body = {str_skip(str_upto(finder->text, whole.end), marker_end, CHAR_BLANK),
                        whole.end};
    if (!finder_search(finder, str_at(finder->text, body), body.start) && body.start > whole.start)
        finder_search(finder, str_at(finder->text, whole), whole.start);
}
