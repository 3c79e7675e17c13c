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

void results_deliver(struct results *results, struct sink *sink, struct totals *total) {
    total->files += results->totals.files;
    total->eligible += results->totals.eligible;
    total->unstructured += results->totals.unstructured;
    total->bytes += results->totals.bytes;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        total->findings[rule] += results->totals.findings[rule];
    struct str all = buf_str(&results->bytes);
    for (size_t i = 0; i < results->list.len && !(sink->wants_one_file && total->matching_files);
         i++) {
        const struct result *result = &results->list.items[i];
        struct str bytes = str_at(all, result->bytes);
        switch (result->kind) {
        case RESULT_FILE:
            total->matching_files++;
            total->rows += result->matching_rows;
            sink->accept(sink, &(struct file_result){result->root, str_at(all, result->path),
                                                     result->matching_rows, bytes});
            break;
        case RESULT_NOTE:
            diag_note("%.*s", STR_ARG(bytes));
            break;
        case RESULT_ERROR:
            total->errors++;
            diag_error("%.*s", STR_ARG(bytes));
            break;
        }
    }
    console_tick();
    results_free(results);
}

void results_free(struct results *results) {
    free(results->list.items);
    buf_free(&results->bytes);
    *results = (struct results){0};
}
