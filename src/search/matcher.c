#include "llgrep/search/matcher.h"

#include "llgrep/base/lines.h"

void hunt_term(struct hunt *hunt) {
    static void (*const hunts[FIELD_COUNT])(struct hunt *) = {
        [FIELD_REFS] = hunt_refs, [FIELD_DEFS] = hunt_roles,      [FIELD_USES] = hunt_roles,
        [FIELD_FULL] = hunt_full, [FIELD_CODE] = hunt_code,       [FIELD_CHECK] = hunt_check,
        [FIELD_RUN] = hunt_run,   [FIELD_COMMENT] = hunt_comment, [FIELD_UNUSED] = hunt_roles,
        [FIELD_DEAD] = hunt_dead,
    };
    hunts[hunt->term->field](hunt);
}

bool matcher_takes_path(struct matcher *matcher, const struct term *term, struct str path) {
    if (pattern_matches(&term->pattern, &matcher->engine, path))
        return true;
    if (!term->is_glob)
        return false;
    matcher->subject.len = 0;
    buf_add_char(&matcher->subject, '/');
    buf_add(&matcher->subject, path);
    return pattern_matches(&term->pattern, &matcher->engine, buf_str(&matcher->subject));
}

void matcher_free(struct matcher *matcher) {
    document_free(&matcher->document);
    engine_free(&matcher->engine);
    free(matcher->names.items);
    free(matcher->tokens.items);
    buf_free(&matcher->decoded);
    buf_free(&matcher->subject);
}

bool hunt_next_line(struct hunt *hunt, struct span *line) {
    size_t candidate = candidates_next(&hunt->candidates, hunt->text, line->end);
    if (candidate == hunt->text.len)
        return false;
    *line = line_around(hunt->text, line->end, candidate);
    return true;
}

bool hunt_next_token(struct hunt *hunt, struct lexer *lexer, struct token *token) {
    if (prefilter_is_open(&hunt->term->prefilter))
        return lexer_next(lexer, token);
    size_t candidate = candidates_next(&hunt->candidates, hunt->text, lexer->pos);
    return candidate < hunt->text.len && lexer_seek(lexer, candidate, token);
}

void hunt_add_match(const struct hunt *hunt, size_t before, struct span match) {
    match_vec *found = hunt->found;
    bool has_one = found->len > before;
    if (has_one && match.start == match.end)
        return;
    if (has_one && VEC_LAST(found)->span.start == VEC_LAST(found)->span.end)
        found->len--;
    hunt_add(hunt, match);
}

bool hunt_subject(const struct hunt *hunt, struct str subject, size_t base) {
    struct engine *engine = hunt_engine(hunt, base);
    size_t before = hunt->found->len;
    struct span match;
    for (size_t from = 0;
         from <= subject.len && pattern_find(&hunt->term->pattern, engine, subject, from, &match);
         from = match.end + (match.start == match.end)) {
        hunt_add_match(hunt, before, (struct span){base + match.start, base + match.end});
        if (hunt->first_only)
            break;
    }
    return hunt->found->len > before;
}
