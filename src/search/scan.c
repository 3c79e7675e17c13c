#include "llgrep/search/scan.h"

#include <fcntl.h>

enum memory {
    MEMORY_UNUSED, /* The index is not for this file, or has it and does not rule it out. */
    MEMORY_LACKING,
    MEMORY_RULES_OUT,
};

static bool may_have(const void *summary, const struct prefilter *prefilter) {
    return summary_may_have(summary, prefilter);
}

/* Only the IR and MIR files of a walk are indexed. For others, even a search that finds nothing has
 * to know what they are. */
static enum memory ask_index(struct scanner *scanner, struct stamp *stamp) {
    const struct index *index = scanner->search->index;
    const struct target *target = &scanner->reader.target;
    struct stat info;
    struct summary summary;
    if (!index || target->batch->kind != BATCH_ENTRIES)
        return MEMORY_UNUSED;
    if (!path_is_walked(str_of(target->name)) ||
        fstatat(target->dir, target->name, &info, 0) != 0 || !S_ISREG(info.st_mode))
        return MEMORY_UNUSED;
    *stamp = stamp_of(&info);
    if (!index_find(index, target->batch->root, stamp, &summary))
        return MEMORY_LACKING;
    return eval_may_match(&scanner->eval, may_have, &summary) ? MEMORY_UNUSED : MEMORY_RULES_OUT;
}

static void search_file(struct scanner *scanner, const struct patched_file *patched,
                        struct results *results) {
    struct reader *reader = &scanner->reader;
    struct stamp stamp;
    enum memory memory = ask_index(scanner, &stamp);
    tracker_reset(&scanner->tracker);
    if (memory == MEMORY_RULES_OUT) {
        results->totals.unread++;
    } else if (reader_wants_pieces(reader)) {
        scan_first_piece(scanner, results);
    } else if (reader_load(reader, results)) {
        if (memory == MEMORY_LACKING && stamp.size == reader->source.file.bytes.len)
            index_add(scanner->search->index, reader->target.batch->root, &stamp,
                      reader->source.decoded.text, &scanner->summariser);
        scanner_search_whole(scanner, patched, results);
    }
}

/* The patch whose added lines alone count in the file, or NULL if all its lines do. */
static const struct patched_file *narrowing_patch(struct scanner *scanner,
                                                  const struct root *root) {
    bool was_excluded = root->former_path && !eval_begin(&scanner->eval, str_of(root->former_path));
    return root->is_newcomer || was_excluded ? NULL : root->patched;
}

static void scan_file(struct scanner *scanner, const struct batch *batch, struct results *results) {
    struct reader *reader = &scanner->reader;
    reader_move_to(reader, batch);
    if (reader_finds_no_test(reader))
        return;
    results->totals.files++;
    if (!scanner->search->plan) {
        scanner_add_result(scanner, (struct file_result){0}, results);
        return;
    }

    const struct patched_file *patched = narrowing_patch(scanner, reader->target.root);
    bool eligible = eval_begin(&scanner->eval, buf_str(&reader->target.path));
    if (!scanner_check_engine(&scanner->eval, 0, results) || !eligible)
        return;
    results->totals.eligible++;
    search_file(scanner, patched, results);
}

bool scan_step(struct scanner *scanner, struct batch *batch, struct results *results) {
    scanner->reader.target.batch = batch;
    if (scanner->is_cutting)
        scan_next_piece(scanner, results);
    else if (batch->kind == BATCH_NOTE)
        results_add_note(results, buf_str(&batch->message));
    else if (batch->kind == BATCH_ERROR)
        results_add_error(results, "%s", buf_string(&batch->message));
    else
        scan_file(scanner, batch, results);
    return scanner->is_cutting || ++batch->entries.start < batch->entries.end;
}
