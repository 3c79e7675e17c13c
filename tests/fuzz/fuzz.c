#include "fuzz.h"

#include "llgrep/base/utf8.h"
#include "llgrep/index/summary.h"
#include "llgrep/match/eval.h"
#include "llgrep/output/printer.h"
#include "llgrep/query/parse.h"
#include "llgrep/search/rows.h"

static void require_next(size_t *end, struct span span, struct str text) {
    REQUIRE(*end <= span.start && span.start <= span.end && span.end <= text.len);
    *end = span.end;
}

static void require_same_outline(const struct outline *fast, struct str text,
                                 const struct host *host) {
    struct document document = {0};
    document_open(&document, text, str_of(""), host, true);
    const struct outline *plain = document_usage(&document, '\0');
    REQUIRE(fast->names.len == plain->names.len && fast->functions.len == plain->functions.len);
    for (size_t i = 0; i < fast->names.len; i++) {
        const struct outline_name *a = &fast->names.items[i];
        const struct outline_name *b = &plain->names.items[i];
        REQUIRE(a->start == b->start && a->end == b->end && a->text_start == b->text_start &&
                a->sigil == b->sigil);
        REQUIRE(a->role == b->role && a->kind == b->kind && a->form == b->form &&
                a->unused == b->unused);
    }
    for (size_t i = 0; i < fast->functions.len; i++) {
        const struct function *a = &fast->functions.items[i];
        const struct function *b = &plain->functions.items[i];
        REQUIRE(span_equal(a->code, b->code) && span_equal(a->extent, b->extent));
    }
    document_free(&document);
}

/* Gives the next name that a skeleton must have. Returns NULL at the end. */
static const struct outline_name *next_global(const struct outline *outline, size_t *index) {
    while (*index < outline->names.len && outline->names.items[*index].sigil != '@')
        ++*index;
    return *index < outline->names.len ? &outline->names.items[(*index)++] : NULL;
}

static void require_same_skeleton(const struct outline *full, struct str text,
                                  const struct host *host) {
    struct document document = {0};
    document_open(&document, text, str_of(""), host, false);
    const struct outline *coarse = document_usage(&document, '@');
    REQUIRE(full->functions.len == coarse->functions.len &&
            full->declarations.len == coarse->declarations.len);
    for (size_t i = 0; i < full->functions.len; i++) {
        const struct function *a = &full->functions.items[i];
        const struct function *b = &coarse->functions.items[i];
        REQUIRE(span_equal(a->code, b->code) && span_equal(a->extent, b->extent) &&
                span_equal(a->epilogue, b->epilogue));
        REQUIRE(a->body_start == b->body_start && !a->name == !b->name);
    }
    for (size_t i = 0, j = 0; i < full->names.len || j < coarse->names.len;) {
        const struct outline_name *a = next_global(full, &i);
        const struct outline_name *b = next_global(coarse, &j);
        REQUIRE(a && b ? a->start == b->start && a->role == b->role && a->unused == b->unused
                       : a == b);
    }
    document_free(&document);
}

void fuzz_document(struct str text, const struct host *host) {
    struct document document = {0};
    document_open(&document, text, str_of(""), host, false);
    struct lexer lexer = document_lexer(&document);
    size_t end = 0;
    for (struct token token; lexer_next(&lexer, &token);) {
        REQUIRE(str_skip(text, end, CHAR_SPACE) == token.span.start); /* nothing is left out */
        REQUIRE(token.span.start < token.span.end);
        require_next(&end, token.span, text);
    }
    REQUIRE(str_skip(text, end, CHAR_SPACE) == text.len);

    const struct outline *outline = document_usage(&document, '\0');
    struct buf printed = {0};
    end = 0;
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        require_next(&end, name.span, text);
        name_print(&printed, text, &name);
    }
    REQUIRE(!str_has_char(buf_str(&printed), '\n'));
    end = 0;
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        const struct function *parent = function->parent;
        if (parent)
            REQUIRE(parent->code.start < function->extent.start &&
                    function->extent.end <= parent->extent.end);
        else
            require_next(&end, function->extent, text);
        REQUIRE(outline_function_at(outline, function->code.start) == function);
        REQUIRE(function->code.end <= function->extent.end);
    }
    require_same_outline(outline, text, host);
    require_same_skeleton(outline, text, host);
    buf_free(&printed);
    document_free(&document);
}

static void render_every_format(struct eval *eval, struct str text) {
    struct row_options options = {.most = SIZE_MAX,
                                  .before = 1,
                                  .after = 1,
                                  .function_rows = true,
                                  .whole_functions = text.len % 3 == 0,
                                  .related_rows = true,
                                  .function_names = true};
    struct rows rows = {0};
    rows_build(&rows, &eval->matcher.document, &eval->matches, &options, NULL);
    for (size_t i = 1; i < rows.list.len; i++)
        REQUIRE(rows.list.items[i - 1].number < rows.list.items[i].number);
    struct file_rows file = {str_of("a.ll"), "a.ll", text, rows.list.items,
                             .row_count = rows.list.len};
    for (enum format format = 0; format <= FORMAT_NAMES && text.len < 1024; format++) {
        struct style style = {.format = format,
                              .query = str_of("q"),
                              .filenames = true,
                              .compact = text.len % 2,
                              .width = 20,
                              .colour = true,
                              .terminal = true};
        struct buf out = {0};
        struct printer printer;
        printer_open(&printer, &style, options, &out);
        printer.sink.render(&printer.sink, &file, &out);
        REQUIRE(format == FORMAT_NAMES || utf8_is_valid(buf_str(&out)));
        printer_close(&printer, true);
        buf_free(&out);
    }
    rows_free(&rows);
}

static bool may_have(const void *summary, const struct prefilter *prefilter) {
    return summary_may_have(summary, prefilter);
}

static void require_index_allows(const struct plan *plan, struct str text) {
    static struct summariser summariser;
    struct summary summary = summary_make(&summariser, text);
    struct eval eval;
    eval_init(&eval, plan);
    REQUIRE(eval_begin(&eval, str_of("dir/a.ll")) && eval_may_match(&eval, may_have, &summary));
    eval_free(&eval);
}

/* The next match that is not the one at `index` again. Only the fast plan merges equal terms. */
static size_t next_distinct(const match_vec *matches, size_t index) {
    struct span span = matches->items[index].span;
    while (index < matches->len && span_equal(matches->items[index].span, span))
        index++;
    return index;
}

static void compare_searches(const struct plan plans[2], struct str text, const struct host *host) {
    struct eval evals[2];
    for (size_t i = 0; i < 2; i++) {
        eval_init(&evals[i], &plans[i]);
        if (eval_begin(&evals[i], str_of("dir/a.ll")))
            eval_text(&evals[i], text, host);
    }
    const match_vec *fast = &evals[0].matches;
    const match_vec *plain = &evals[1].matches;
    if (!matcher_gave_up(&evals[0].matcher) && !matcher_gave_up(&evals[1].matcher)) {
        size_t i = 0;
        size_t j = 0;
        for (; i < fast->len && j < plain->len;
             i = next_distinct(fast, i), j = next_distinct(plain, j)) {
            REQUIRE(fast->items[i].span.start == plain->items[j].span.start);
            REQUIRE(fast->items[i].span.end == plain->items[j].span.end);
            REQUIRE(fast->items[i].span.end <= text.len);
        }
        REQUIRE(i == fast->len && j == plain->len);
        if (fast->len > 0)
            require_index_allows(&plans[0], text);
        if (fast->len > 0)
            render_every_format(&evals[0], text);
    }
    eval_free(&evals[0]);
    eval_free(&evals[1]);
}

void fuzz_search(struct str query, struct str text, const struct host *host, bool ignore_case) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *tree = query_parse(query, &problem, &hint);
    struct plan plans[2] = {0};
    enum case_rule case_rule = ignore_case ? CASE_IGNORE : CASE_BY_FIELD;
    if (tree &&
        plan_compile(&plans[0], tree,
                     &(struct term_options){case_rule, false, .with_checks = text.len % 2},
                     &problem) &&
        plan_compile(&plans[1], tree,
                     &(struct term_options){case_rule, true, .with_checks = text.len % 2},
                     &problem))
        compare_searches(plans, text, host);
    REQUIRE(problem.offset <= query.len);
    plan_free(&plans[0]);
    plan_free(&plans[1]);
    query_free(tree);
    buf_free(&hint);
    buf_free(&problem.message);
}
