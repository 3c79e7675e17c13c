#include "llgrep/search/rows.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

struct builder {
    struct rows *rows;
    struct document *document;
    struct str text;
    const struct row_options *options;
    struct position next; /* the first line after the last row */
    size_t after_left;    /* how many lines of context the last match still wants */
    size_t next_shown;    /* the index of the first span to show that has lines left */
};

static const struct function *function_at(const struct builder *builder, size_t offset) {
    const struct row_options *options = builder->options;
    if (!options->function_rows && !options->function_names && !options->whole_functions)
        return NULL;
    return outline_function_at(document_skeleton(builder->document), offset);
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
    if ((builder->options->function_rows || builder->options->whole_functions) && function &&
        span_holds(row->line, function->code.start))
        row->kind = ROW_FUNCTION;
    const struct dump *dump = builder->options->function_rows
                                  ? layout_dump_at(document_layout(builder->document), at.offset)
                                  : NULL;
    if (dump && dump->banner.start == at.offset)
        row->kind = ROW_FUNCTION;
}

static void add_context_after(struct builder *builder, size_t limit) {
    for (; builder->after_left > 0 && builder->next.offset < limit; builder->after_left--)
        add_context(builder, builder->next);
}

/* The line that holds `offset`, which is not before the next line to list. */
static struct position position_of(const struct builder *builder, size_t offset) {
    struct position next = builder->next;
    size_t start = line_start(builder->text, next.offset, offset);
    return (struct position){
        start,
        next.number + count_newlines(simd_kernels(), str_slice(builder->text, next.offset, start))};
}

/* Adds the lines of the spans to show, as far as they start before `limit`. */
static void add_shown(struct builder *builder, size_t limit) {
    for (; builder->next_shown < builder->rows->shown.len; builder->next_shown++) {
        struct span span = builder->rows->shown.items[builder->next_shown];
        while (MAX(span.start, builder->next.offset) < MIN(span.end, limit))
            add_context(builder, position_of(builder, MAX(span.start, builder->next.offset)));
        if (span.end > limit)
            return;
    }
}

/* Adds the line that holds `offset`, the first of a dump or a function, if it is before `limit`. */
static void add_heading(struct builder *builder, size_t offset, size_t limit,
                        const struct function *function) {
    if (offset >= limit)
        return;
    add_shown(builder, line_start(builder->text, 0, offset));
    if (offset >= builder->next.offset)
        add_row(builder, ROW_FUNCTION, position_of(builder, offset), function);
}

/* Adds what comes between the last row and the match on the line `at`. */
static void lead_up(struct builder *builder, struct position at, const struct function *function) {
    add_context_after(builder, at.offset);
    struct position first = at;
    while (first.offset > builder->next.offset &&
           at.number - first.number < builder->options->before)
        first = (struct position){line_start(builder->text, 0, first.offset - 1), first.number - 1};

    const struct dump *dump = builder->options->function_rows
                                  ? layout_dump_at(document_layout(builder->document), at.offset)
                                  : NULL;
    if (dump)
        add_heading(builder, dump->banner.start, first.offset, NULL);
    if (builder->options->function_rows && function)
        add_heading(builder, function->code.start, first.offset, function);
    add_shown(builder, first.offset);
    for (; first.offset < at.offset; first = builder->next)
        add_context(builder, first);
}

static void add_marks(struct rows *rows, struct row *row, const struct match *matches,
                      size_t count) {
    assert(rows->marks.len + count <= rows->marks.cap); /* earlier rows point into it */
    row->marks = VEC_END(&rows->marks);
    for (const struct match *match = matches; match < matches + count; match++) {
        if (!match->term || (match > matches && span_equal(match[-1].span, match->span)))
            continue;
        struct span shown = {MIN(match->span.start, row->line.end),
                             MIN(match->span.end, row->line.end)};
        rows->marks.items[rows->marks.len++] = (struct mark){shown, match};
        row->mark_count++;
    }
}

/* Finds the lines that are to be matching rows, and drops the matches of all others. Returns how
 * many of those lines an earlier piece has listed. */
static size_t find_hits(struct builder *builder, match_vec *matches,
                        const struct patched_file *patched) {
    const struct kernel *kernel = simd_kernels();
    struct rows *rows = builder->rows;
    struct str text = builder->text;
    struct position at = builder->next;
    size_t listed = 0;
    size_t kept = 0;
    for (size_t first = 0, end; first < matches->len; first = end) {
        size_t offset = matches->items[first].span.start;
        if (offset < rows->listed)
            listed++;
        else if (rows->hits.len - listed == builder->options->most)
            break;
        size_t start = line_start(text, at.offset, offset);
        at.number += count_newlines(kernel, str_slice(text, at.offset, start));
        at.offset = start;
        size_t newline = str_find_char(text, offset, '\n');
        for (end = first + 1; end < matches->len && matches->items[end].span.start <= newline;)
            end++;
        if (patched && !patched_adds_line(patched, at.number))
            continue;
        if (kept < first)
            memmove(&matches->items[kept], &matches->items[first],
                    (end - first) * sizeof *matches->items);
        VEC_PUSH(&rows->hits, (struct hit){at, {kept, kept + end - first}});
        kept += end - first;
    }
    matches->len = kept;
    return listed;
}

static bool is_blank_line(struct str text, size_t start) {
    return char_in(str_peek(text, str_skip(text, start, CHAR_BLANK)), "\r\n");
}

/* A function's code, with the comments of its own that touch it, and as far as `offset`. */
static struct span whole_function(struct str text, const struct function *function, size_t offset) {
    struct span whole = {line_start(text, 0, MIN(function->code.start, offset)),
                         function->code.end};
    if (span_holds(function->extent, offset))
        whole.end = MAX(whole.end, offset + 1);
    while (whole.start > function->extent.start &&
           !is_blank_line(text, line_start(text, 0, whole.start - 1)))
        whole.start = line_start(text, 0, whole.start - 1);
    whole.end = line_after(text, MIN(whole.end - 1, text.len));
    while (whole.end < function->extent.end && !is_blank_line(text, whole.end))
        whole.end = line_after(text, whole.end);
    return whole;
}

static int compare_starts(const void *left, const void *right) {
    return compare_sizes(((const struct span *)left)->start, ((const struct span *)right)->start);
}

static void find_shown(struct builder *builder, const match_vec *matches) {
    const struct row_options *options = builder->options;
    struct rows *rows = builder->rows;
    struct span last_function = {0, 0};
    for (size_t i = 0; i < rows->hits.len; i++) {
        struct range indexes = rows->hits.items[i].matches;
        size_t offset = matches->items[indexes.start].span.start;
        const struct function *function =
            options->whole_functions && !span_holds(last_function, offset)
                ? function_at(builder, offset)
                : NULL;
        if (function) {
            last_function = whole_function(builder->text, function, offset);
            VEC_PUSH(&rows->shown, last_function);
        }
        for (size_t j = indexes.start; options->related_rows && j < indexes.end; j++) {
            const struct match_details *details = matches->items[j].details;
            for (size_t k = 0; details && k < details->related_count; k++)
                VEC_PUSH(&rows->shown, details->related[k]);
        }
    }
    VEC_SORT(&rows->shown, compare_starts);
}

size_t rows_build(struct rows *rows, struct document *document, match_vec *matches,
                  const struct row_options *options, const struct patched_file *patched) {
    struct builder builder = {rows, document, document->text, options,
                              .next = {0, rows->lines_before + 1}};
    rows->list.len = rows->marks.len = rows->hits.len = rows->shown.len = 0;
    VEC_RESERVE(&rows->marks, matches->len);
    size_t listed = find_hits(&builder, matches, patched);
    find_shown(&builder, matches);
    for (size_t i = 0; i < rows->hits.len; i++) {
        const struct hit *hit = &rows->hits.items[i];
        const struct match *first = &matches->items[hit->matches.start];
        const struct function *function = function_at(&builder, first->span.start);
        lead_up(&builder, hit->line, function);
        add_marks(rows, add_row(&builder, ROW_MATCH, hit->line, function), first,
                  hit->matches.end - hit->matches.start);
        builder.after_left = options->after;
    }
    add_context_after(&builder, builder.text.len);
    add_shown(&builder, builder.text.len);
    size_t old = VEC_COUNT_BELOW(&rows->list, line.start, rows->listed);
    rows->list.len -= old;
    if (old > 0)
        memmove(rows->list.items, rows->list.items + old,
                rows->list.len * sizeof *rows->list.items);
    return rows->hits.len - listed;
}

size_t rows_count(struct str text, const match_vec *matches, size_t most) {
    size_t count = 0;
    for (size_t i = 0, newline = 0; i < matches->len && count < most; i++) {
        if (count == 0 || matches->items[i].span.start > newline) {
            newline = str_find_char(text, matches->items[i].span.start, '\n');
            count++;
        }
    }
    return count;
}

struct row row_near(struct str text, const struct row *row, size_t offset) {
    assert(offset <= text.len);
    struct row near = {ROW_CONTEXT, row->number, .line = row->line};
    if (offset >= row->line.start && offset <= row->line.end)
        return near;
    near.line = line_content(text, line_around(text, 0, offset));
    size_t between =
        count_newlines(simd_kernels(), str_slice(text, MIN(near.line.start, row->line.start),
                                                 MAX(near.line.start, row->line.start)));
    near.number = offset < row->line.start ? row->number - between : row->number + between;
    return near;
}

void rows_free(struct rows *rows) {
    free(rows->list.items);
    free(rows->marks.items);
    free(rows->hits.items);
    free(rows->shown.items);
}
