/* Renames and replacements in any bytes: edits that lie apart make a diff. */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/rename.h"
#include "llgrep/edit/template.h"
#include "llgrep/match/eval.h"
#include "llgrep/query/parse.h"
#include "llgrep/search/rows.h"

static void edit(const struct file_rows *file, propose_function *propose, const char *template) {
    struct proposal proposal = {file, .template = template};
    propose(&proposal);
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

/* The first line is the template. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct source source = {.file.bytes = fuzz_text(data, size)};
    struct str first = str_of("");
    line_take(&source.file.bytes, &first);
    REQUIRE(decode_source(&source.decoded, source.file.bytes) == 0);
    char *template = str_copy(first);

    struct problem problem = {0};
    struct buf hint = {0};
    struct query *query = query_parse(str_of("refs:/(?<name>[^0-9].*)/"), &problem, &hint);
    struct plan plan;
    REQUIRE(plan_compile(
        &plan, query, &(struct term_options){.with_checks = true, .keeps_groups = true}, &problem));
    struct eval eval;
    struct rows rows = {0};
    eval_init(&eval, &plan);
    eval_begin(&eval, str_of("a"));
    eval_text(&eval, source.decoded.text, NULL);
    rows_build(&rows, &eval.matcher.document, &eval.matches,
               &(struct row_options){.most = SIZE_MAX}, NULL);
    struct file_rows file = {str_of("a"),
                             "a",
                             source.decoded.text,
                             rows.list.items,
                             rows.list.len,
                             &source,
                             .document = &eval.matcher.document,
                             .matches = &eval.matches};
    if (rows.list.len > 0) {
        edit(&file, propose_renames, template);
        edit(&file, propose_replacements, template);
    }
    rows_free(&rows);
    eval_free(&eval);
    plan_free(&plan);
    query_free(query);
    free(template);
    source_free(&source);
    return 0;
}
