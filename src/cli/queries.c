#include "llgrep/cli/queries.h"

#include "llgrep/os/diag.h"
#include "llgrep/query/parse.h"

bool queries_compile(struct plan *plan, const struct query_options *options) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *whole = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < options->texts.len; i++) {
        struct query *query = query_parse(str_of(options->texts.items[i]), &problem, &hint);
        ok = query != NULL;
        if (ok)
            whole = query_join(QUERY_OR, whole, query);
    }
    ok = ok && plan_compile(plan, whole, &options->terms, &problem);
    if (!ok)
        problem_report(&problem);
    else if (hint.len > 0)
        diag_hint("%s", buf_string(&hint));
    query_free(whole);
    buf_free(&hint);
    buf_free(&problem.message);
    return ok;
}
