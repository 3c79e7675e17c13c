#include "llgrep/search/scan.h"

#include "llgrep/base/lines.h"
#include "llgrep/match/since.h"

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink) {
    *scanner = (struct scanner){.search = search, .sink = sink, .reader.inputs = search->inputs};
    if (search->plan)
        eval_init(&scanner->eval, search->plan);
    scanner->eval.first_match_only = sink->wants.first_match_only && !search->inputs->blobs;
}

/* Fails with a message if matching gave up, on the text or else on the path. */
static bool check_engine(const struct eval *eval, bool on_text, struct results *results) {
    const struct matcher *matcher = &eval->matcher;
    if (!matcher_gave_up(matcher))
        return true;
    struct buf message = {0};
    buf_add(&message, eval->path);
    if (on_text)
        buf_printf(&message, ":%zu",
                   line_number_at(matcher->document.text, matcher->engine_offset));
    if (matcher->pattern_gave_up) {
        buf_add_string(&message, ": inst: gave up: there are too many ways to try the pattern");
    } else {
        buf_add_string(&message, ": PCRE2 gave up: ");
        pattern_explain(&message, matcher->engine.error);
    }
    results_add_error(results, "%s; the file is not listed. Try a simpler pattern",
                      buf_string(&message));
    buf_free(&message);
    return false;
}

static bool evaluate(const struct scanner *scanner, struct eval *eval, struct str text,
                     struct results *results) {
    const struct host *host = scanner->search->host;
    eval_text(eval, text, host ? host : host_of_path(eval->path));
    return check_engine(eval, true, results);
}

/* The patch whose added lines alone count in the file, or NULL if all its lines do. */
static const struct patched_file *narrowing_patch(struct scanner *scanner,
                                                  const struct root *root) {
    bool was_excluded = root->former_path && !eval_begin(&scanner->eval, str_of(root->former_path));
    return root->is_newcomer || was_excluded ? NULL : root->patched;
}

/* Drops the matches that the file had before the change. Fails with a message. */
static bool keep_new_matches(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    struct eval *old = &scanner->old_eval;
    if (!reader->version || !reader->version->old_path)
        return true;
    if (!old->plan)
        eval_init(old, scanner->search->plan);

    size_t messages = results->list.len;
    if (eval_begin(old, str_of(reader->version->old_path)) && reader_load_past(reader, results) &&
        evaluate(scanner, old, reader->old_source.decoded.text, results) && old->matches.len > 0)
        since_drop_old_matches(&scanner->eval, old);
    return results->list.len == messages && !reader->git_has_failed;
}

/* Builds the rows of the file, and returns how many match. */
static size_t find_rows(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    struct eval *eval = &scanner->eval;
    const struct patched_file *patched = narrowing_patch(scanner, reader->root);
    bool eligible = eval_begin(eval, buf_str(&reader->path));
    if (!check_engine(eval, false, results) || !eligible)
        return 0;
    results->totals.eligible++;
    if (!reader_load(reader, results) ||
        !evaluate(scanner, eval, reader->source.decoded.text, results))
        return 0;
    if (scanner->search->plan->structural && !document_has_structure(&eval->matcher.document))
        results->totals.unstructured++;
    if (eval->matches.len == 0 || !keep_new_matches(scanner, results))
        return 0;
    return rows_build(&scanner->rows, &eval->matcher.document, &eval->matches,
                      &scanner->sink->wants, patched);
}

static void count_findings(const struct rows *rows, struct totals *totals) {
    for (size_t i = 0; i < rows->marks.len; i++) {
        const struct finding *finding = match_finding(rows->marks.items[i].match);
        if (finding)
            totals->findings[finding->rule]++;
    }
}

static void scan_file(struct scanner *scanner, const struct batch *batch, struct results *results) {
    struct reader *reader = &scanner->reader;
    reader_move_to(reader, batch);
    if (reader_finds_no_test(reader))
        return;
    results->totals.files++;

    struct result result = {.kind = RESULT_FILE, .root = batch->root};
    if (scanner->search->plan) {
        result.matching_rows = find_rows(scanner, results);
        if (result.matching_rows == 0)
            return;
        if (scanner->search->plan->rules)
            count_findings(&scanner->rows, &results->totals);
    }
    struct file_rows file = {buf_str(&reader->path),         reader->location,
                             reader->source.decoded.text,    scanner->rows.list.items,
                             scanner->rows.list.len,         &reader->source,
                             &scanner->eval.matcher.document};
    result.path = (struct span){results->bytes.len, results->bytes.len + file.path.len};
    buf_add(&results->bytes, file.path);
    scanner->sink->render(scanner->sink, &file, &results->bytes);
    result.bytes = (struct span){result.path.end, results->bytes.len};
    VEC_PUSH(&results->list, result);
}

bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results) {
    if (batch->kind == BATCH_NOTE)
        results_add_note(results, buf_str(&batch->message));
    else if (batch->kind == BATCH_ERROR)
        results_add_error(results, "%s", buf_string(&batch->message));
    else
        scan_file(scanner, batch, results);
    return ++batch->entries.start < batch->entries.end;
}

void scanner_free(struct scanner *scanner) {
    if (scanner->eval.plan)
        eval_free(&scanner->eval);
    if (scanner->old_eval.plan)
        eval_free(&scanner->old_eval);
    reader_free(&scanner->reader);
    rows_free(&scanner->rows);
}
