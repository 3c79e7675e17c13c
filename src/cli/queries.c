#include "llgrep/cli/queries.h"

#include "llgrep/input/packed.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"
#include "llgrep/query/like.h"
#include "llgrep/query/parse.h"

static bool translate_example(struct buf *query, const char *name, const struct source *source) {
    const struct packed_format *packed = packed_format_of(source->file.bytes);
    if (packed)
        return diag_error("%s: this is %s; give its text with: %s | llgrep --like=-", name,
                          packed->description, packed->command);
    struct like_result result = like_to_query(query, source->decoded.text);
    if (result.error && result.line)
        return diag_error("%s:%zu: %s", name, result.line, result.error);
    if (result.error)
        return diag_error("%s: %s", name, result.error);
    if (result.left_out > 0)
        diag_note("%s: the pattern leaves out %zu instruction%s that its root does not use", name,
                  result.left_out, plural(result.left_out));
    return true;
}

/* Adds the query that the file of a --like stands for. Reports errors. */
static bool add_example(string_vec *texts, const char *path) {
    struct source source = {0};
    struct buf query = {0};
    bool ok = source_read_operand(&source, path) &&
              translate_example(&query, file_operand_name(path), &source);
    source_free(&source);
    VEC_PUSH(texts, buf_string(&query));
    return ok;
}

static bool compile(struct plan *plan, const string_vec *texts,
                    const struct term_options *options) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *whole = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < texts->len; i++) {
        struct query *query = query_parse(str_of(texts->items[i]), &problem, &hint);
        ok = query != NULL;
        if (ok)
            whole = query_join(QUERY_OR, whole, query);
    }
    ok = ok && plan_compile(plan, whole, options, &problem);
    if (!ok)
        problem_report(&problem);
    else if (hint.len > 0)
        diag_hint("%s", buf_string(&hint));
    query_free(whole);
    buf_free(&hint);
    buf_free(&problem.message);
    return ok;
}

bool queries_compile(struct plan *plan, const struct query_options *options) {
    string_vec texts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->examples.len; i++)
        ok = add_example(&texts, options->examples.items[i]);
    for (size_t i = 0; i < options->texts.len; i++)
        VEC_PUSH(&texts, str_copy(str_of(options->texts.items[i])));
    ok = ok && compile(plan, &texts, &options->terms);
    string_vec_free(&texts);
    return ok;
}
