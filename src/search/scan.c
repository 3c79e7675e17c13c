#include "llgrep/search/scan.h"

#include "llgrep/base/find.h"

#include <fcntl.h>

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink) {
    *scanner = (struct scanner){.search = search, .sink = sink};
    if (search->plan)
        eval_init(&scanner->eval, search->plan);
    scanner->eval.first_match_only = sink->wants.first_match_only;
}

static int read_file(struct scanner *scanner, const struct batch *batch) {
    const struct root *root = &scanner->search->roots.items[batch->root];
    if (batch->kind == BATCH_ENTRIES)
        return source_read_entry(&scanner->source, batch->dir->fd,
                                 batch->dir->entries.items[batch->entries.start].name.ptr);
    if (root->kind == ROOT_LISTED)
        return source_read_entry(&scanner->source, AT_FDCWD, root->location);
    return root->kind == ROOT_STDIN ? source_read_operand(&scanner->source, "-")
                                    : source_read_path(&scanner->source, root->location);
}

/* Reads the file, and fails with a message unless it is one to search. */
static bool load(struct scanner *scanner, const struct batch *batch, struct results *results) {
    const char *path = buf_string(&scanner->path);
    int error = read_file(scanner, batch);
    if (error) {
        results_add_message(results, RESULT_ERROR, "%s: %s", path, source_explain(error));
        return false;
    }
    struct str text = scanner->source.text;
    results->tally.bytes += text.len;
    if (is_bitcode(text)) {
        results_add_message(results, RESULT_ERROR,
                            "%s: this is LLVM bitcode; search its text with: llvm-dis -o - FILE | "
                            "llgrep QUERY -",
                            path);
        return false;
    }
    const struct patched_file *patched = scanner->search->roots.items[batch->root].patched;
    size_t differing = patched ? patch_find_mismatch(patched, text) : 0;
    if (differing)
        results_add_message(results, RESULT_ERROR,
                            "%s:%zu: this line is not the one in the patch, which is of another "
                            "tree or commit, or is cut short",
                            path, differing);
    return !differing;
}

/* Fails with a message if PCRE2 gave up, on the text or else on the path. */
static bool check_engine(struct scanner *scanner, bool on_text, struct results *results) {
    const struct matcher *matcher = &scanner->eval.matcher;
    if (!matcher->engine.error)
        return true;
    struct buf message = {0};
    buf_add(&message, buf_str(&scanner->path));
    if (on_text)
        buf_printf(
            &message, ":%zu",
            count_newlines(simd_kernels(), str_upto(scanner->source.text, matcher->engine_offset)) +
                1);
    buf_add_string(&message, ": PCRE2 gave up: ");
    pattern_explain(&message, matcher->engine.error);
    results_add_message(results, RESULT_ERROR, "%s; the file is not listed. Try a simpler pattern",
                        buf_string(&message));
    buf_free(&message);
    return false;
}

/* Builds the rows of the file, and returns how many match. */
static size_t find_rows(struct scanner *scanner, const struct batch *batch,
                        struct results *results) {
    const struct search *search = scanner->search;
    struct eval *eval = &scanner->eval;
    struct str path = buf_str(&scanner->path);
    bool eligible = eval_begin(eval, path);
    if (!check_engine(scanner, false, results) || !eligible)
        return 0;
    results->tally.eligible++;
    if (!load(scanner, batch, results))
        return 0;
    eval_text(eval, scanner->source.text,
              search->language ? search->language : language_of_path(path));
    if (!check_engine(scanner, true, results) || eval->matches.len == 0)
        return 0;
    return rows_build(&scanner->rows, &eval->matcher.document, &eval->matches,
                      &scanner->sink->wants, search->roots.items[batch->root].patched);
}

static void scan_file(struct scanner *scanner, const struct batch *batch, struct results *results) {
    scanner->path.len = 0;
    if (batch->kind == BATCH_ENTRIES) {
        buf_add_string(&scanner->path, batch->dir->prefix);
        buf_add(&scanner->path, batch->dir->entries.items[batch->entries.start].name);
    } else {
        buf_add_string(&scanner->path, scanner->search->roots.items[batch->root].path);
    }
    results->tally.files++;
    struct result result = {.kind = RESULT_FINDING, .root = batch->root};
    if (scanner->search->plan && !(result.matching_rows = find_rows(scanner, batch, results)))
        return;

    struct file_rows file = {buf_str(&scanner->path), scanner->source.text,
                             scanner->eval.matcher.names.items, scanner->rows.items,
                             scanner->rows.len};
    result.path = (struct span){results->bytes.len, results->bytes.len + file.path.len};
    buf_add(&results->bytes, file.path);
    scanner->sink->render(scanner->sink, &file, &results->bytes);
    result.bytes = (struct span){result.path.end, results->bytes.len};
    VEC_PUSH(&results->list, result);
}

bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results) {
    if (batch->kind == BATCH_NOTE || batch->kind == BATCH_ERROR)
        results_add_message(results, batch->kind == BATCH_NOTE ? RESULT_NOTE : RESULT_ERROR, "%s",
                            buf_string(&batch->message));
    else
        scan_file(scanner, batch, results);
    return batch->kind == BATCH_ENTRIES && ++batch->entries.start < batch->entries.end;
}

void scanner_free(struct scanner *scanner) {
    if (scanner->search->plan)
        eval_free(&scanner->eval);
    source_free(&scanner->source);
    free(scanner->rows.items);
    buf_free(&scanner->path);
}
