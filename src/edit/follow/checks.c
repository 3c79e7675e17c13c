/* Finds the lines that a rename must be followed into, and the function that each is about. */
#include "llgrep/edit/follow/follow.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/edit/follow/follower.h"
#include "llgrep/lang/lit/checked.h"
#include "llgrep/lang/lit/markers.h"

/* Whether a line that no command is known to enable is written as a directive. It is renamed too,
 * since lit's configuration or another test may enable it. */
static bool looks_like_directive(struct str text, const struct directive *directive) {
    struct str prefix = str_at(text, directive->prefix);
    return directive->state == DIRECTIVE_DEAD ||
           (!str_has_lower_case(prefix) && char_is(prefix.ptr[0], CHAR_LETTER) &&
            text.ptr[directive->prefix.start - 1] != '%' && !lit_is_keyword(prefix) &&
            !str_is_among(prefix, "NOTE TODO FIXME XXX UTC_ARGS"));
}

/* Whether the text has any enabled prefix at all. The output of a compiler has none, but it has a
 * colon on most lines, and so this saves much work. */
static bool has_any_prefix(struct document *document) {
    const struct map *uses = &document_prefixes(document)->uses;
    for (size_t i = 0; i < uses->entries.len; i++) {
        struct needle prefix = needle_make(map_key(uses, i), false, '\0');
        if (uses->entries.items[i].value & PREFIX_CHECKS &&
            needle_find(&prefix, document->text, 0) < document->text.len)
            return true;
    }
    return false;
}

static bool find_directive(struct document *document, struct span line, bool may_be_live,
                           struct directive *directive) {
    const struct prefixes *prefixes = document_prefixes(document);
    struct str text = document->text;
    if (may_be_live && filecheck_live(prefixes, text, line, directive))
        return true;
    size_t indent = str_skip(text, line.start, CHAR_BLANK);
    size_t start = skip_markers(text, indent);
    size_t end = start > indent ? str_skip(text, start, CHAR_PREFIX) : start;
    return end > start && char_in(str_peek(text, end), ":{") &&
           filecheck_next(prefixes, text, &line, directive) && directive->prefix.start == start &&
           looks_like_directive(text, directive);
}

/* A check is about the function that it stands in, unless a label since then has named another.
 * `last_place` is kept between calls. It numbers the functions and the gaps between them in turn.
 */
static void find_scope(struct follower *follower, size_t start, size_t *last_place) {
    struct check_line *line = &follower->line;
    struct document *document = follower->symbols->document;
    const function_vec *functions = &document_skeleton(document)->functions;
    size_t started = VEC_COUNT_BELOW(functions, code.start, start);
    const struct function *last = started > 0 ? &functions->items[started - 1] : NULL;
    bool is_inside =
        last && (start < last->code.end || line_start(document->text, 0, start) < last->code.end);
    size_t here = 2 * started - (is_inside ? 1 : 0);
    if (here != *last_place)
        line->scope =
            is_inside ? symbols_scope_at(follower->symbols, last->code.start) : FILE_SCOPE;
    *last_place = here;

    struct str pattern = str_from(line->text, start);
    bool defines = str_starts(str_trim(pattern), "define");
    if (!defines && (is_inside || line->kind != DIRECTIVE_LABEL))
        return;
    for (struct span word = {0, 0}; word.start < pattern.len; word.start = word.end + 1) {
        word.end = str_skip(pattern, word.start, CHAR_NAME);
        size_t body = symbols_body(follower->symbols, str_at(pattern, word));
        if (str_ends(str_upto(pattern, word.start), "@") || (body != FILE_SCOPE && !defines)) {
            line->scope = body;
            return;
        }
    }
}

static void follow_directive(struct follower *follower, const struct directive *directive,
                             const enum language_id *languages) {
    struct check_line *line = &follower->line;
    const struct prefixes *prefixes = document_prefixes(follower->symbols->document);
    size_t index;
    parts_parse(&line->parts, line->text, (struct span){directive->pattern, line->text.len},
                directive->is_literal);
    line->is_live = directive->state == DIRECTIVE_LIVE || !prefixes->complete;
    line->language = prefixes->checkers.len > 0 ? prefixes->checkers.items[0].input : LANGUAGE_IR;
    if (directive->state == DIRECTIVE_LIVE &&
        map_find(&prefixes->uses, str_at(line->text, directive->prefix), &index))
        line->language = languages[index];

    size_t first_edit = follower->edits->list.len;
    if (symbols_is_mlir_at(follower->symbols, directive->pattern - 1)) {
        line->language = LANGUAGE_MLIR;
        follow_mlir_names(follower);
    } else {
        follow_names(follower);
    }
    if (line->is_live)
        follow_regexes(follower, first_edit);
}

/* diagnostic = "expected-" kind [ "-re" ] [ "@" place ] "{{" text "}}" */
static void follow_diagnostic(struct follower *follower, size_t from) {
    struct check_line *line = &follower->line;
    size_t start = str_find(line->text, str_find(line->text, from, "expected-"), "{{");
    if (start == line->text.len)
        return;
    size_t checked_scope = line->scope;
    line->scope = symbols_part_at(follower->symbols, start);
    line->kind = DIRECTIVE_PLAIN;
    line->is_live = line->is_diagnostic = true;
    str_drop(&line->text, "}}");
    parts_parse(&line->parts, line->text,
                (struct span){MIN(start + 2, line->text.len), line->text.len}, true);
    follow_mlir_names(follower);
    line->is_diagnostic = false;
    line->scope = checked_scope;
}

/* A `; preds` comment is followed as if it were a check of its function, but it refuses nothing. */
static void follow_predecessors(struct follower *follower, size_t from) {
    static const char marker[] = "; preds = ";
    struct check_line *line = &follower->line;
    size_t start = str_find(line->text, from, marker);
    if (start == line->text.len)
        return;
    size_t checked_scope = line->scope;
    line->scope = symbols_scope_at(follower->symbols, start);
    line->language = LANGUAGE_IR;
    line->kind = DIRECTIVE_PLAIN;
    line->is_live = false;
    parts_parse(&line->parts, line->text, (struct span){start + strlen(marker), line->text.len},
                true);
    if (line->scope != FILE_SCOPE)
        follow_names(follower);
    line->scope = checked_scope;
}

void follow_checks(struct renaming *renaming, struct edits *edits) {
    struct document *document = renaming->symbols.document;
    struct str text = document->text;
    struct follower follower = {
        .renaming = renaming, .symbols = &renaming->symbols, .edits = edits};
    enum language_id *languages = checked_languages(document_prefixes(document));
    find_takers(&follower);
    clues_prepare(&follower);
    bool has_mlir = (document_languages(document) & 1U << LANGUAGE_MLIR) != 0;
    if (has_mlir)
        mlir_follower_prepare(&follower);
    bool may_be_live = has_any_prefix(document);
    size_t last_place = 0;
    /* A directive has a colon, a comment on predecessors has a semicolon, and an expected
     * diagnostic has a brace. */
    char other_sign = (char)(has_mlir ? '{' : renaming->has_locals ? ';' : ':');
    struct span line = {0, 0};
    for (size_t sign; (sign = find_either(text, line.end, ':', other_sign)) < text.len;) {
        line = line_around(text, line.end, sign);
        follower.line.text =
            str_upto(text, str_skip_back(text, line_content(text, line).end, CHAR_BLANK));
        struct directive directive;
        bool is_mlir = has_mlir && symbols_is_mlir_at(follower.symbols, line.start);
        bool is_directive = find_directive(document, line, may_be_live, &directive);
        if (is_directive || is_mlir)
            follower.line.number = line_counter_at(&follower.lines, text, sign);
        if (is_directive) {
            follower.line.kind = directive.kind;
            if (is_mlir)
                mlir_find_scope(&follower, directive.pattern, &last_place);
            else if (renaming->has_locals)
                find_scope(&follower, directive.pattern, &last_place);
            follow_directive(&follower, &directive, languages);
        } else if (is_mlir) {
            follow_diagnostic(&follower, line.start);
        } else if (renaming->has_locals) {
            follow_predecessors(&follower, line.start);
        }
    }
    clues_refuse_endings(&follower);
    free(languages);
    follower_free(&follower);
}
