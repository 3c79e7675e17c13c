#include "llgrep/cli/queries.h"

#include "llgrep/base/lines.h"
#include "llgrep/cli/hints.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"
#include "llgrep/query/parse.h"

enum {
    MOST_LISTED_QUERIES = 1000000
};

/* Where a query of -f stands, for messages. */
struct listed_query {
    const char *file;
    size_t line;
};

struct texts {
    string_vec queries;
    VEC(struct listed_query) listed; /* The first queries come from these lines of files. */
};

static bool add_lines(struct texts *texts, const char *name, struct str rest) {
    size_t before = texts->listed.len;
    size_t number = 1;
    for (struct str line; line_take(&rest, &line); number++) {
        if (str_has_char(line, '\0'))
            return diag_error("%s:%zu: this line has a NUL byte", name, number);
        if (texts->listed.len == MOST_LISTED_QUERIES)
            return diag_error("%s:%zu: more than a million queries, which is the limit", name,
                              number);
        if (str_trim(line).len > 0) {
            VEC_PUSH(&texts->queries, str_copy(line));
            VEC_PUSH(&texts->listed, (struct listed_query){name, number});
        }
    }
    return texts->listed.len > before || diag_error("%s: there is no query in it", name);
}

static bool add_list(struct texts *texts, const char *path) {
    struct source source = {0};
    bool ok = source_read_operand(&source, path) &&
              add_lines(texts, file_operand_name(path), source.decoded.text);
    source_free(&source);
    return ok;
}

static void report(const struct problem *problem, const struct texts *texts) {
    problem_report(problem);
    for (size_t i = 0; i < texts->listed.len; i++)
        if (problem->source.ptr == texts->queries.items[i])
            diag_detail("in %s:%zu", texts->listed.items[i].file, texts->listed.items[i].line);
}

static bool compile(struct plan *plan, const struct texts *texts,
                    const struct query_options *options) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *whole = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < texts->queries.len; i++) {
        struct query *query = query_parse(str_of(texts->queries.items[i]), &problem, &hint);
        ok = query != NULL;
        if (ok) {
            hint_at_pasted_code(&hint, query, str_of(texts->queries.items[i]));
            whole = query_join(QUERY_OR, whole, query);
        }
    }
    if (ok && options->transitions && whole && whole->kind != QUERY_FUNC)
        whole = query_make(QUERY_FUNC, whole);
    bool has_hint_on_syntax = ok && hint.len > 0; /* That may explain a term that is refused. */
    struct term_options terms = options->terms;
    terms.hint = &hint;
    ok = ok && plan_compile(plan, whole, &terms, &problem);
    plan->needs_dumps |= options->transitions;
    if (ok && options->transitions && plan->terms.len == 1 && plan->root->sees_banners)
        diag_note("--transitions follows what is in a function, and a banner is not; to list the "
                  "banners, leave it out");
    if (!ok)
        report(&problem, texts);
    if (ok ? hint.len > 0 : has_hint_on_syntax)
        diag_hint("%s", buf_string(&hint));
    query_free(whole);
    buf_free(&hint);
    buf_free(&problem.message);
    return ok;
}

bool queries_read(struct plan *plan, example_vec *examples, const struct query_options *options) {
    struct texts texts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->lists.len; i++)
        ok = add_list(&texts, options->lists.items[i]);
    for (size_t i = 0; ok && i < options->examples.len; i++)
        ok = examples_add(examples, &texts.queries, options->examples.items[i]);
    for (size_t i = 0; i < options->texts.len; i++)
        VEC_PUSH(&texts.queries, str_copy(str_of(options->texts.items[i])));
    ok = ok && compile(plan, &texts, options);
    string_vec_free(&texts.queries);
    free(texts.listed.items);
    return ok;
}
