/* full:, check:, run:, comment: and dead:, the fields that see more than code. */
#include "llgrep/search/matcher.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/filecheck.h"

static bool hunt_span(const struct hunt *hunt, struct span span) {
    return hunt_subject(hunt, str_at(hunt->text, span), span.start);
}

/* Searches what follows a marker such as `;` or `CHECK:`, so that `^` means its start, and failing
 * that, the marker too. */
static void hunt_marked(const struct hunt *hunt, struct span whole, size_t marker_end) {
    size_t body = str_skip(str_upto(hunt->text, whole.end), marker_end, CHAR_BLANK);
    if (!hunt_span(hunt, (struct span){body, whole.end}) && body > whole.start)
        hunt_span(hunt, whole);
}

void hunt_full(struct hunt *hunt) {
    for (struct span line = {0, 0}; hunt_next_line(hunt, &line);)
        hunt_span(hunt, line_content(hunt->text, line));
}

void hunt_check(struct hunt *hunt) {
    const struct prefixes *prefixes = document_prefixes(&hunt->matcher->document);
    for (struct span line = {0, 0}; hunt_next_line(hunt, &line);) {
        struct span content = line_content(hunt->text, line);
        struct directive directive;
        if (filecheck_live(prefixes, hunt->text, content, &directive))
            hunt_marked(hunt, (struct span){directive.prefix.start, content.end},
                        directive.pattern);
    }
}

/* Adds the share that each line has of `match`, a span of the script's joined text. `piece` is
 * the first that may have one, and moves on with the matches. */
static void add_shares(const struct hunt *hunt, const struct lit_piece **piece,
                       const struct lit_piece *last, struct span match) {
    while (*piece < last && (*piece)[1].joined_from <= match.start)
        ++*piece;
    for (const struct lit_piece *at = *piece; at <= last; at++) {
        if (at > *piece && at->joined_from >= match.end)
            break;
        size_t start = at->text.start + (MAX(match.start, at->joined_from) - at->joined_from);
        size_t end = at->text.start + (match.end - at->joined_from);
        hunt_add(hunt, (struct span){start, MIN(end, at->text.end)});
    }
}

void hunt_run(struct hunt *hunt) {
    const struct lit_script *script = document_script(&hunt->matcher->document);
    match_vec joined_matches = {0};
    struct hunt in_joined = *hunt;
    in_joined.found = &joined_matches;
    in_joined.first_only = false; /* a command has several lines */
    for (size_t i = 0; i < script->commands.len; i++) {
        const struct lit_command *command = &script->commands.items[i];
        const struct lit_piece *piece = &script->pieces.items[command->pieces.start];
        const struct lit_piece *last = &script->pieces.items[command->pieces.end - 1];
        bool had_failed = hunt->matcher->engine.error != 0;
        joined_matches.len = 0;
        hunt_subject(&in_joined, str_at(buf_str(&script->joined), command->joined),
                     command->joined.start);
        if (!had_failed)
            hunt->matcher->engine_offset = piece->keyword;
        for (size_t j = 0; j < joined_matches.len; j++)
            add_shares(hunt, &piece, last, joined_matches.items[j].span);
    }
    free(joined_matches.items);
}

/* A line that has comments. */
struct commented_line {
    struct span span;
    size_t content_end;
    size_t taken; /* where lit or FileCheck takes the rest of it, or else the end of its content */
};

static void move_to(const struct hunt *hunt, struct commented_line *line, size_t offset) {
    if (offset < line->span.end)
        return;
    struct document *document = &hunt->matcher->document;
    line->span = line_around(hunt->text, line->span.end, offset);
    line->taken = line->content_end = line_content(hunt->text, line->span).end;
    struct directive directive;
    if (filecheck_live(document_prefixes(document), hunt->text, line->span, &directive))
        line->taken = directive.prefix.start;
    const struct lit_piece *run = lit_piece_at(document_script(document), offset);
    if (run)
        line->taken = MIN(line->taken, run->keyword);
}

void hunt_comment(struct hunt *hunt) {
    struct lexer lexer = document_lexer(&hunt->matcher->document);
    struct commented_line line = {0};
    for (struct token token; hunt_next_token(hunt, &lexer, &token);) {
        if (token.kind != TOKEN_COMMENT)
            continue;
        for (size_t start = token.span.start; start < token.span.end; start = line.span.end) {
            move_to(hunt, &line, start);
            struct span part = {start, MIN(token.span.end, line.taken)};
            size_t marker_end = start;
            while (marker_end < part.end && char_in(hunt->text.ptr[marker_end], ";#/* \t"))
                marker_end++;
            /* The bare marker before a directive is no comment of its own. */
            bool shortened = part.end < MIN(token.span.end, line.content_end);
            if (marker_end < part.end || (!shortened && start < part.end))
                hunt_marked(hunt, part, marker_end);
        }
    }
}

/* Whether a look-alike stands where a directive would be written, and not in code or a string.
 * `token` is the last one lexed. */
static bool is_placed_as_directive(const struct hunt *hunt, struct lexer *lexer,
                                   struct token *token, const struct directive *directive) {
    size_t start = directive->prefix.start;
    if (token->span.end <= start && !lexer_seek(lexer, start, token))
        return false;
    if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING)
        return token->kind == TOKEN_COMMENT;
    return directive->state == DIRECTIVE_DEAD && line_opens_at(hunt->text, start) &&
           !outline_has_name_at(document_outline(&hunt->matcher->document), start);
}

void hunt_dead(struct hunt *hunt) {
    struct document *document = &hunt->matcher->document;
    const struct prefixes *prefixes = document_prefixes(document);
    if (!prefixes->complete)
        return;
    struct lexer lexer = document_lexer(document);
    struct token token = {0};
    for (struct span line = {0, 0}; hunt_next_line(hunt, &line);) {
        struct span rest = line;
        for (struct directive found; filecheck_next(prefixes, hunt->text, &rest, &found);) {
            if (found.state == DIRECTIVE_LIVE ||
                (found.state == DIRECTIVE_PROSE && !hunt->term->accepts_prose))
                continue;
            if (pattern_matches(&hunt->term->pattern, hunt_engine(hunt, line.start),
                                str_at(hunt->text, found.prefix)) &&
                is_placed_as_directive(hunt, &lexer, &token, &found)) {
                hunt_add(hunt, found.prefix);
                break;
            }
        }
    }
}
