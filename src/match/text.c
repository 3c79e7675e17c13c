/* Finds words anywhere in a line, or only in comments. */
#include "llgrep/match/finders.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/directive.h"

void find_full(struct finder *finder) {
    for (struct span line = {0, 0}; finder_next_line(finder, &line);)
        finder_search(finder, str_at(finder->text, line_content(finder->text, line)), line.start);
}

/* A line that has comments. */
struct commented_line {
    struct span span;
    size_t content_end;
    size_t taken; /* where lit or FileCheck takes the rest of it, or else the end of its content */
};

static void move_to(const struct finder *finder, struct commented_line *line, size_t offset) {
    if (offset < line->span.end)
        return;
    struct document *document = finder->document;
    line->span = line_around(finder->text, line->span.end, offset);
    line->taken = line->content_end = line_content(finder->text, line->span).end;
    struct directive directive;
    if (filecheck_live(document_prefixes(document), finder->text, line->span, &directive))
        line->taken = directive.prefix.start;
    const struct lit_segment *run = lit_segment_at(document_script(document), offset);
    if (run)
        line->taken = MIN(line->taken, run->keyword);
}

void find_comment(struct finder *finder) {
    struct lexer lexer = document_lexer(finder->document);
    struct commented_line line = {0};
    for (struct token token; finder_next_token(finder, &lexer, &token);) {
        if (token.kind != TOKEN_COMMENT)
            continue;
        const char *markers =
            section_has_syntax(lexer.section) ? MARKER_BYTES " \t" : LLVM_MARKER_BYTES " \t";
        for (size_t start = token.span.start; start < token.span.end; start = line.span.end) {
            move_to(finder, &line, start);
            struct span part = {start, MIN(token.span.end, line.taken)};
            size_t marker_end = start;
            while (marker_end < part.end && char_in(finder->text.ptr[marker_end], markers))
                marker_end++;
            /* The bare marker before a directive is no comment of its own. */
            bool shortened = part.end < MIN(token.span.end, line.content_end);
            if (marker_end < part.end || (!shortened && start < part.end))
                finder_search_marked(finder, part, marker_end);
        }
    }
}
