/* Every kind of edit in any bytes: edits that lie apart make a diff, and a deletion only deletes.
 */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/delete/delete.h"
#include "llgrep/edit/rename.h"
#include "llgrep/edit/template.h"
#include "llgrep/match/eval.h"
#include "llgrep/query/parse.h"
#include "llgrep/search/rows.h"

static void edit(const struct file_rows *file, propose_function *propose, const char *template) {
    struct proposal proposal = {file, .template = template};
    propose(&proposal);
    if (propose == propose_deletions) {
        size_t overlap;
        REQUIRE(proposal.edits.texts.len == 0);
        REQUIRE(edits_settle(&proposal.edits, file->text, &overlap));
    }
    proposal_finish(&proposal);
    if (proposal.edits.list.len > 0) {
        struct buf diff = {0};
        hunks_print(&diff, &(struct style){0}, file->path, file->source->file.bytes,
                    &proposal.edits);
        REQUIRE(str_ends(buf_str(&diff), "\n"));
        buf_free(&diff);
    }
    proposal_free(&proposal);
}

static void edit_matches(const struct plan *plan, const struct source *source, const char *template,
                         const struct host *host) {
    struct eval eval;
    struct rows rows = {0};
    eval_init(&eval, plan);
    eval_begin(&eval, str_of("a"));
    eval_text(&eval, source->decoded.text, host);
    rows_build(&rows, &eval.matcher.document, &eval.matches,
               &(struct row_options){.most = SIZE_MAX}, NULL);
    struct file_rows file = {str_of("a"),
                             "a",
                             source->decoded.text,
                             rows.list.items,
                             rows.list.len,
                             source,
                             .document = &eval.matcher.document,
                             .matches = &eval.matches};
    if (rows.list.len > 0 && !matcher_gave_up(&eval.matcher)) {
        edit(&file, propose_renames, template);
        edit(&file, propose_replacements, template);
        edit(&file, propose_replacements, "");
        edit(&file, propose_deletions, NULL);
    }
    rows_free(&rows);
    eval_free(&eval);
}

static void edit_query(struct str text, const struct source *source, const char *template) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *query = query_parse(text, &problem, &hint);
    struct plan plan;
    if (query &&
        plan_compile(&plan, query,
                     &(struct term_options){.with_checks = true, .keeps_groups = true}, &problem)) {
        edit_matches(&plan, source, template, NULL);
        edit_matches(&plan, source, template, host_named(str_of("mlir")));
    }
    if (query)
        plan_free(&plan);
    query_free(query);
    buf_free(&problem.message);
    buf_free(&hint);
}

/* The first line has the template, and after a tab it may have a query. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct source source = {.file.bytes = fuzz_text(data, size)};
    struct str query = str_of("");
    struct str first = str_of("");
    line_take(&source.file.bytes, &query);
    str_take_field(&query, '\t', &first);
    REQUIRE(decode_source(&source.decoded, source.file.bytes) == 0);
    char *template = str_copy(first);
    edit_query(query.len > 0 ? query : str_of("refs:/(?<name>[^0-9].*)/"), &source, template);
    free(template);
    source_free(&source);
    return 0;
}
