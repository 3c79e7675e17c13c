#include "llgrep/search/scan.h"

#include <fcntl.h>

static bool may_have(const void *summary, const struct prefilter *prefilter) {
    return summary_may_have(summary, prefilter);
}

/* A file in which the plan cannot find anything is counted, for a note. */
static void count_languages(const struct plan *plan, unsigned found, struct totals *totals) {
    if (plan->structural && found != 0 && !(found & plan->languages))
        totals->unstructured++;
}

/* The index has only the files that a walk takes for their type. */
static bool is_indexed(const struct scanner *scanner) {
    const struct target *target = &scanner->reader.target;
    return scanner->search->index && target->batch->kind == BATCH_ENTRIES &&
           filter_type_of(target->inputs->filter, str_of(target->name)) != LANGUAGE_OTHER &&
           !target_needs_proof(target, str_of(target->name));
}

static enum language_id language_of_indexed(const struct scanner *scanner) {
    return search_host(scanner->search, str_of(scanner->reader.target.name))->language;
}

/* Says whether the index rules the file out. If it lacks the file, the file is to be summarised. */
static bool ask_index(struct scanner *scanner, struct totals *totals) {
    const struct index *index = scanner->search->index;
    const struct target *target = &scanner->reader.target;
    struct file_facts *facts = &scanner->facts;
    struct stat info;
    if (!is_indexed(scanner) || fstatat(target->dir, target->name, &info, 0) != 0 ||
        !S_ISREG(info.st_mode) || info.st_size == 0)
        return false;
    facts->stamp = stamp_of(&info);
    struct summary summary;
    if (!index_find(index, target->batch->root, &facts->stamp, &summary) ||
        summary.read_as != language_of_indexed(scanner)) {
        facts->is_for_index = index_can_take(index, target->batch->root, &facts->stamp);
        return false;
    }
    if (eval_may_match(&scanner->eval, may_have, &summary))
        return false;
    totals->unread++;
    count_languages(scanner->search->plan, summary.languages, totals);
    return true;
}

/* With `is_whole`, all of the file's text has been searched. */
static void finish_file(struct scanner *scanner, bool is_whole, struct totals *totals) {
    const struct file_facts *facts = &scanner->facts;
    is_whole &= !facts->has_gap;
    if (is_whole)
        count_languages(scanner->search->plan, facts->languages, totals);
    if (!facts->is_for_index)
        return;
    struct summary summary =
        summariser_finish(&scanner->summariser, language_of_indexed(scanner), facts->languages);
    if (is_whole && facts->has_text)
        index_add(scanner->search->index, scanner->reader.target.batch->root, &facts->stamp,
                  &summary);
}

/* This does nothing before the last piece. A gate must hear of a program that fails, even after the
 * last row that it wants. */
static void follow_piece(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    if (scanner->is_cutting)
        return;
    bool is_whole = scanner->cutter.at_end;
    is_whole &= reader_end_pieces(reader, is_whole || scanner->search->inputs->required, results);
    finish_file(scanner, is_whole, &results->totals);
}

/* Of the large files, the index has only those that are packed. It would take longer to summarise
 * any other than to search it many times. */
static void search_first_piece(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    scanner->facts.is_for_index &= reader_has_converted(reader);
    if (reader->converts) {
        reader_feed_cutter(reader, &scanner->cutter,
                           search_host(scanner->search, buf_str(&reader->target.path)),
                           &scanner->rules);
        scanner->progress = (struct progress_in_file){0};
        scan_next_piece(scanner, results);
    } else {
        scan_first_piece(scanner, results);
    }
    follow_piece(scanner, results);
}

static void search_next_piece(struct scanner *scanner, struct results *results) {
    scan_next_piece(scanner, results);
    follow_piece(scanner, results);
}

static void search_file(struct scanner *scanner, const struct patched_file *patched,
                        struct results *results) {
    struct reader *reader = &scanner->reader;
    scanner->facts = (struct file_facts){0};
    if (!reader->target.root->continues_log)
        tracker_reset(&scanner->tracker);
    if (ask_index(scanner, &results->totals))
        return;
    if (reader_wants_pieces(reader)) {
        search_first_piece(scanner, results);
    } else if (reader_load(reader, results)) {
        scanner->facts.is_for_index &= reader_has_converted(reader) ||
                                       scanner->facts.stamp.size == reader->source.file.bytes.len;
        scanner_search_whole(scanner, patched, results);
        finish_file(scanner, true, &results->totals);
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
        search_next_piece(scanner, results);
    else if (batch->kind == BATCH_NOTE)
        results_add_note(results, buf_str(&batch->message));
    else if (batch->kind == BATCH_ERROR)
        results_add_error(results, "%s", buf_string(&batch->message));
    else
        scan_file(scanner, batch, results);
    return scanner->is_cutting || ++batch->entries.start < batch->entries.end;
}
