#include "llgrep/search/rows.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

/* The start of a line, and its number. */
struct position {
    size_t offset;
    size_t number;
};

struct builder {
    struct rows *rows;
    struct document *document;
    struct str text;
    const struct row_options *options;
    struct position next; /* the first line after the last row */
    size_t after_left;    /* how many lines of context the last match still wants */
};

static const struct function *function_at(const struct builder *builder, size_t offset) {
    if (!builder->options->function_rows && !builder->options->function_names)
        return NULL;
    return outline_function_at(document_outline(builder->document), offset);
}

static struct row *add_row(struct builder *builder, enum row_kind kind, struct position at,
                           const struct function *function) {
    struct span line = {at.offset, line_after(builder->text, at.offset)};
    assert(at.offset >= builder->next.offset);
    builder->next = (struct position){line.end, at.number + 1};
    VEC_PUSH(&builder->rows->list, (struct row){.kind = kind,
                                                .number = at.number,
                                                .line = line_content(builder->text, line),
                                                .function = function ? function->name : NULL});
    return VEC_LAST(&builder->rows->list);
}

static void add_context(struct builder *builder, struct position at) {
    const struct function *function =
        function_at(builder, str_skip(builder->text, at.offset, CHAR_BLANK));
    struct row *row = add_row(builder, ROW_CONTEXT, at, function);
    if (builder->options->function_rows && function && span_holds(row->line, function->code.start))
        row->kind = ROW_FUNCTION;
}

static void add_context_after(struct builder *builder, size_t limit) {
    for (; builder->after_left > 0 && builder->next.offset < limit; builder->after_left--)
        add_context(builder, builder->next);
}

/* Adds what comes between the last row and the match on the line `at`. */
static void lead_up(struct builder *builder, struct position at, const struct function *function) {
    add_context_after(builder, at.offset);
    struct position first = at;
    while (first.offset > builder->next.offset &&
           at.number - first.number < builder->options->before)
        first = (struct position){line_start(builder->text, 0, first.offset - 1), first.number - 1};

    struct span unlisted = {builder->next.offset, first.offset};
    if (builder->options->function_rows && function && span_holds(unlisted, function->code.start)) {
        size_t start = line_start(builder->text, 0, function->code.start);
        size_t lines =
            count_newlines(simd_kernels(), str_slice(builder->text, start, first.offset));
        add_row(builder, ROW_FUNCTION, (struct position){start, first.number - lines}, function);
    }
    for (; first.offset < at.offset; first = builder->next)
        add_context(builder, first);
}

static void add_marks(struct rows *rows, struct row *row, const struct match *matches,
                      size_t count) {
    assert(rows->marks.len + count <= rows->marks.cap); /* earlier rows point into it */
    row->marks = rows->marks.items + rows->marks.len;
    for (const struct match *match = matches; match < matches + count; match++) {
        if (!match->term || (match > matches && span_equal(match[-1].span, match->span)))
            continue;
        struct span shown = {MIN(match->span.start, row->line.end),
                             MIN(match->span.end, row->line.end)};
        rows->marks.items[rows->marks.len++] = (struct mark){shown, match};
        row->mark_count++;
    }
}

size_t rows_build(struct rows *rows, struct document *document, const match_vec *matches,
                  const struct row_options *options, const struct patched_file *patched) {
    const struct kernel *kernel = simd_kernels();
    struct str text = document->text;
    struct position at = {0, 1};
    struct builder builder = {rows, document, text, options, at, 0};
    size_t matching = 0;
    rows->list.len = rows->marks.len = 0;
    VEC_RESERVE(&rows->marks, matches->len);
    for (size_t first = 0, end; first < matches->len && matching < options->most; first = end) {
        size_t offset = matches->items[first].span.start;
        size_t start = line_start(text, at.offset, offset);
        at.number += count_newlines(kernel, str_slice(text, at.offset, start));
        at.offset = start;
        size_t newline = str_find_char(text, offset, '\n');
        for (end = first + 1; end < matches->len && matches->items[end].span.start <= newline;)
            end++;
        if (patched && !patched_adds_line(patched, at.number))
            continue;

        const struct function *function = function_at(&builder, offset);
        lead_up(&builder, at, function);
        add_marks(rows, add_row(&builder, ROW_MATCH, at, function), &matches->items[first],
                  end - first);
        builder.after_left = options->after;
        matching++;
    }
    add_context_after(&builder, text.len);
    return matching;
}

void rows_free(struct rows *rows) {
    free(rows->list.items);
    free(rows->marks.items);
}
