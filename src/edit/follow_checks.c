#include "llgrep/edit/follow_checks.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/follow_names.h"
#include "llgrep/edit/follow_regexes.h"
#include "llgrep/lang/lit/checked.h"

struct follower {
    struct check_line line;
    struct name_follower names;
    struct regex_follower regexes;
    enum language_id *languages; /* by the index of a prefix */
    size_t region;               /* even between functions, and odd in one */
};

/* Whether a line that no command is known to enable is written as a directive. It is renamed too,
 * since lit's configuration or another test may enable it. */
static bool looks_like_directive(struct str text, const struct directive *directive) {
    struct str prefix = str_at(text, directive->prefix);
    return directive->state == DIRECTIVE_DEAD ||
           (!str_has_lower_case(prefix) && char_is(prefix.ptr[0], CHAR_LETTER) &&
            text.ptr[directive->prefix.start - 1] != '%' &&
            !str_is_among(
                prefix,
                "RUN NOTE TODO FIXME XXX REQUIRES XFAIL UNSUPPORTED DEFINE REDEFINE UTC_ARGS"));
}

static bool find_directive(const struct follower *follower, struct span line,
                           struct directive *directive) {
    struct document *document = follower->line.symbols->document;
    const struct prefixes *prefixes = document_prefixes(document);
    if (filecheck_live(prefixes, document->text, line, directive))
        return true;
    size_t start = line.start;
    while (char_in(str_peek(document->text, start), MARKER_BYTES " \t"))
        start++;
    return start > str_skip(document->text, line.start, CHAR_BLANK) &&
           filecheck_next(prefixes, document->text, &line, directive) &&
           directive->prefix.start == start && looks_like_directive(document->text, directive);
}

/* A check is about the function that it stands in, unless a label since then has named another. */
static void find_scope(struct follower *follower, struct str pattern) {
    struct check_line *line = &follower->line;
    const function_vec *functions = &document_outline(line->symbols->document)->functions;
    size_t started = VEC_COUNT_BELOW(functions, code.start, line->start);
    bool is_inside =
        started > 0 && line->start < line_after(line->symbols->document->text,
                                                functions->items[started - 1].code.end - 1);
    size_t region = 2 * started - (is_inside ? 1 : 0);
    if (region != follower->region)
        line->scope = is_inside ? line->symbols->scopes[started - 1] : FILE_SCOPE;
    follower->region = region;

    bool defines = str_starts(str_trim(pattern), "define");
    if ((!line->is_label && !defines) || (is_inside && !defines))
        return;
    for (size_t start = 0, end; start < pattern.len; start = end + 1) {
        end = str_skip(pattern, start, CHAR_NAME);
        bool has_sigil = str_ends(str_upto(pattern, start), "@");
        const struct symbol *global =
            symbols_find(line->symbols, FILE_SCOPE, SPACE_GLOBAL, str_slice(pattern, start, end));
        if (has_sigil || (global && global->body && !defines)) {
            line->scope = global ? global->body : FILE_SCOPE;
            return;
        }
    }
}

static void follow_directive(struct follower *follower, struct span content,
                             const struct directive *directive) {
    struct check_line *line = &follower->line;
    struct document *document = line->symbols->document;
    const struct prefixes *prefixes = document_prefixes(document);
    size_t index;
    line->text = str_upto(document->text, str_skip_back(document->text, content.end, CHAR_BLANK));
    line->start = directive->pattern;
    line->is_live = directive->state == DIRECTIVE_LIVE || !prefixes->complete;
    line->is_label = str_starts(str_from(line->text, directive->prefix.end), "-LABEL");
    line->is_literal = line->text.ptr[directive->pattern - 2] == '}';
    line->language = prefixes->checkers.len > 0 ? prefixes->checkers.items[0].input : LANGUAGE_IR;
    if (directive->state == DIRECTIVE_LIVE &&
        map_find(&prefixes->uses, str_at(line->text, directive->prefix), &index))
        line->language = follower->languages[index];
    find_scope(follower, str_from(line->text, line->start));

    size_t first_edit = line->edits->list.len;
    follow_names(&follower->names, line);
    if (line->is_live && !line->is_literal)
        follow_regexes(&follower->regexes, line, first_edit);
}

static void follow_predecessors(struct follower *follower, struct span content) {
    struct symbols *symbols = follower->line.symbols;
    struct str text = str_upto(symbols->document->text, content.end);
    static const char marker[] = "; preds = ";
    size_t start = str_find(text, content.start, marker);
    size_t scope = start < text.len ? symbols_scope_at(symbols, start) : FILE_SCOPE;
    if (scope != FILE_SCOPE)
        follow_names(&follower->names,
                     &(struct check_line){symbols, follower->line.edits, text,
                                          start + strlen(marker), .scope = scope,
                                          .language = LANGUAGE_IR, .is_literal = true});
}

void follow_checks(struct symbols *symbols, struct edits *edits) {
    struct str text = symbols->document->text;
    struct follower follower = {.line = {.symbols = symbols, .edits = edits},
                                .languages =
                                    checked_languages(document_prefixes(symbols->document))};
    for (struct span line = {0, 0}; line.end < text.len;) {
        line = (struct span){line.end, line_after(text, line.end)};
        follower.line.number++;
        struct directive directive;
        if (find_directive(&follower, line, &directive))
            follow_directive(&follower, line_content(text, line), &directive);
        else
            follow_predecessors(&follower, line_content(text, line));
    }
    free(follower.languages);
    name_follower_free(&follower.names);
    regex_follower_free(&follower.regexes);
}
