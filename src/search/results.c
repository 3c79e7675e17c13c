#include "llgrep/search/results.h"

#include "llgrep/os/console.h"
#include "llgrep/os/diag.h"

bool results_add_error(struct results *results, const char *format, ...) {
    size_t start = results->bytes.len;
    va_list args;
    va_start(args, format);
    buf_vprintf(&results->bytes, format, args);
    va_end(args);
    VEC_PUSH(&results->list,
             (struct result){.kind = RESULT_ERROR, .bytes = {start, results->bytes.len}});
    return false;
}

void results_add_note(struct results *results, struct str message) {
    size_t start = results->bytes.len;
    buf_add(&results->bytes, message);
    VEC_PUSH(&results->list,
             (struct result){.kind = RESULT_NOTE, .bytes = {start, results->bytes.len}});
}

void results_add_file(struct results *results, const struct sink *sink, struct file_rows rows,
                      struct file_result file) {
    struct span path = {results->bytes.len, results->bytes.len + rows.path.len};
    buf_add(&results->bytes, rows.path);
    if (sink->make_value)
        rows.value = file.value = sink->make_value(sink, &rows);
    if (!file.is_piece || file.matching_rows > 0 || rows.row_count > 0)
        sink->render(sink, &rows, &results->bytes);
    VEC_PUSH(&results->list,
             (struct result){RESULT_FILE, path, {path.end, results->bytes.len}, file});
}

static void deliver_file(const struct result *result, struct str all, struct sink *sink,
                         struct totals *total) {
    struct file_result file = result->file;
    file.path = str_at(all, result->path);
    file.rendered = str_at(all, result->bytes);
    if (!file.is_piece || (file.matching_rows > 0 && total->piece_rows == 0))
        total->matching_files++;
    total->rows += file.matching_rows;
    total->piece_rows =
        file.is_piece && !file.is_last_piece ? total->piece_rows + file.matching_rows : 0;
    sink->accept(sink, &file);
    if (sink->wants_one_file && total->matching_files > 0)
        atomic_store(&sink->has_enough, true);
}

static void add_totals(struct totals *total, const struct totals *part) {
    total->files += part->files;
    total->eligible += part->eligible;
    total->unstructured += part->unstructured;
    total->unread += part->unread;
    total->dumps += part->dumps;
    total->function_dumps += part->function_dumps;
    total->first_dumps += part->first_dumps;
    total->bytes += part->bytes;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        total->findings[rule] += part->findings[rule];
    unjudged_add(&total->unjudged, &part->unjudged);
    if (total->unparsed == 0 && part->unparsed > 0)
        buf_add(&total->first_unparsed, buf_str(&part->first_unparsed));
    total->unparsed += part->unparsed;
    for (size_t i = 0; i < part->passes.entries.len; i++)
        map_intern(&total->passes, map_key(&part->passes, i));
}

void results_deliver(struct results *results, struct sink *sink, struct totals *total) {
    add_totals(total, &results->totals);
    struct str all = buf_str(&results->bytes);
    for (size_t i = 0; i < results->list.len && !(sink->wants_one_file && total->matching_files);
         i++) {
        const struct result *result = &results->list.items[i];
        switch (result->kind) {
        case RESULT_FILE:
            deliver_file(result, all, sink, total);
            break;
        case RESULT_NOTE:
            if (!sink->repeats_search)
                diag_note("%.*s", STR_ARG(str_at(all, result->bytes)));
            break;
        case RESULT_ERROR:
            total->errors++;
            diag_error("%.*s", STR_ARG(str_at(all, result->bytes)));
            break;
        }
    }
    if (results->is_urgent)
        console_flush();
    else
        console_tick();
    results_free(results, sink);
}

void results_free(struct results *results, const struct sink *sink) {
    for (size_t i = 0; i < results->list.len; i++)
        if (results->list.items[i].file.value)
            sink->free_value(results->list.items[i].file.value);
    free(results->list.items);
    buf_free(&results->bytes);
    totals_free(&results->totals);
    *results = (struct results){0};
}
