#include "llgrep/search/scan.h"

#include "llgrep/base/lines.h"
#include "llgrep/match/since.h"
#include "llgrep/search/reach.h"
#include <errno.h>
#include <fcntl.h>

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink) {
    *scanner = (struct scanner){.search = search,
                                .sink = sink,
                                .rules = reach_rules(search, sink),
                                .reader.inputs = search->inputs};
    scanner->reader.large_size =
        scanner->rules.size * (scanner->rules.reach == REACH_FILE ? 0 : LEAST_PIECES);
    if (search->plan)
        eval_init(&scanner->eval, search->plan);
    scanner->eval.first_match_only = sink->wants.first_match_only && !search->inputs->blobs;
}

/* Fails with a message if matching gave up: on the text whose first line has `number`, or with 0 on
 * the path. */
static bool check_engine(const struct eval *eval, size_t number, struct results *results) {
    const struct matcher *matcher = &eval->matcher;
    if (!matcher_gave_up(matcher))
        return true;
    struct buf message = {0};
    buf_add(&message, eval->path);
    if (number > 0)
        buf_printf(&message, ":%zu",
                   number - 1 + line_number_at(matcher->document.text, matcher->engine_offset));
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
                     size_t number, struct results *results) {
    eval_text(eval, text, search_host(scanner->search, eval->path));
    return check_engine(eval, number, results);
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
        evaluate(scanner, old, reader->old_source.decoded.text, 1, results) && old->matches.len > 0)
        since_drop_old_matches(&scanner->eval, old);
    return results->list.len == messages && !reader->git_has_failed;
}

static void count_findings(const struct rows *rows, struct totals *totals) {
    for (size_t i = 0; i < rows->marks.len; i++) {
        const struct finding *finding = match_finding(rows->marks.items[i].match);
        if (finding)
            totals->findings[finding->rule]++;
    }
}

/* Builds the rows of the text that has been evaluated, and returns how many match. In a log, it is
 * the transitions that count. */
static size_t build_rows(struct scanner *scanner, const struct row_options *options,
                         const struct patched_file *patched, struct results *results) {
    struct eval *eval = &scanner->eval;
    struct document *document = &eval->matcher.document;
    if (eval->plan->needs_dumps)
        results->totals.dumps += document_layout(document)->dumps.len;
    if (options->transitions)
        tracker_follow(&scanner->tracker, eval, scanner->rows.lines_before + 1);
    scanner->rows.list.len = scanner->rows.marks.len = 0;
    size_t count = eval->matches.len > 0
                       ? rows_build(&scanner->rows, document, &eval->matches, options, patched)
                       : 0;
    if (eval->plan->rules)
        count_findings(&scanner->rows, &results->totals);
    return options->transitions ? scanner->tracker.found.list.len : count;
}

static void add_result(struct scanner *scanner, struct result result, struct results *results) {
    struct reader *reader = &scanner->reader;
    struct document *document = &scanner->eval.matcher.document;
    struct file_rows file = {
        buf_str(&reader->path), reader->location, document->text, scanner->rows.list.items,
        scanner->rows.list.len, &reader->source,  document,       &scanner->tracker.found,
        result.matching_rows,   result.is_piece};
    result.root = reader->batch->root;
    result.path = (struct span){results->bytes.len, results->bytes.len + file.path.len};
    buf_add(&results->bytes, file.path);
    if (!result.is_piece || result.matching_rows > 0 || file.row_count > 0)
        scanner->sink->render(scanner->sink, &file, &results->bytes);
    result.bytes = (struct span){result.path.end, results->bytes.len};
    VEC_PUSH(&results->list, result);
}

/* Searches the file that has been loaded. */
static void scan_whole(struct scanner *scanner, const struct patched_file *patched,
                       struct results *results) {
    struct eval *eval = &scanner->eval;
    if (!evaluate(scanner, eval, scanner->reader.source.decoded.text, 1, results))
        return;
    if (eval->plan->structural && !document_has_structure(&eval->matcher.document))
        results->totals.unstructured++;
    if (eval->matches.len > 0 && !keep_new_matches(scanner, results))
        return;
    scanner->rows.lines_before = scanner->rows.listed = 0;
    const struct row_options *options = &scanner->sink->wants;
    size_t count = options->count_only && !patched && !eval->plan->rules && !eval->plan->needs_dumps
                       ? rows_count(eval->matcher.document.text, &eval->matches, options->most)
                       : build_rows(scanner, options, patched, results);
    if (count > 0)
        add_result(scanner, (struct result){RESULT_FILE, .matching_rows = count}, results);
}

/* Where an offset in the whole is in the piece, or 0 if it is before. */
static size_t offset_in(const struct piece *piece, uint64_t offset) {
    return (size_t)(MAX(offset, piece->offset) - piece->offset);
}

/* Builds the piece's new rows, and returns how many match. */
static size_t find_piece_rows(struct scanner *scanner, const struct piece *piece,
                              struct results *results) {
    struct progress_in_file *progress = &scanner->progress;
    struct eval *eval = &scanner->eval;
    struct rows *rows = &scanner->rows;
    rows->list.len = 0;
    eval_begin(eval, buf_str(&scanner->reader.path));
    eval->context = piece->context;
    if (!evaluate(scanner, eval, piece->text, piece->number, results))
        return 0;

    struct row_options options = scanner->sink->wants;
    options.most -= progress->rows;
    if (options.most == 0) /* the later matches are only context */
        eval->matches.len =
            matches_first_from(&eval->matches, offset_in(piece, progress->last_hit));
    rows->lines_before = piece->number - 1;
    rows->listed = offset_in(piece, progress->listed);
    size_t count = build_rows(scanner, &options, NULL, results);
    progress->rows += count;
    if (rows->list.len > 0) {
        progress->listed = piece->offset + line_after(piece->text, VEC_LAST(&rows->list)->line.end);
        progress->last_hit =
            piece->offset + line_after(piece->text, VEC_LAST(&rows->hits)->line.offset);
    }
    return count;
}

/* Returns whether more pieces are wanted. */
static bool scan_piece(struct scanner *scanner, const struct piece *piece,
                       struct results *results) {
    struct progress_in_file *progress = &scanner->progress;
    const struct row_options *options = &scanner->sink->wants;
    if (piece->is_first && piece->is_last) {
        reader_adopt(&scanner->reader, piece->text, piece->error);
        if (reader_load(&scanner->reader, results))
            scan_whole(scanner, NULL, results);
        return false;
    }
    if (piece->error)
        results_add_error(results, "%s:%zu: %s", buf_string(&scanner->reader.path), piece->number,
                          file_explain(piece->error));
    results->totals.bytes +=
        piece->text.len - MIN(piece->text.len, offset_in(piece, progress->searched));
    progress->searched = piece->offset + piece->text.len;

    struct result result = {RESULT_FILE, .matching_rows = find_piece_rows(scanner, piece, results),
                            .is_piece = true};
    bool has_enough = (progress->rows == options->most &&
                       (options->after == 0 || progress->listed < progress->searched)) ||
                      (progress->rows > 0 && scanner->sink->wants_one_row);
    result.is_last_piece = piece->is_last || has_enough;
    if (scanner->rows.list.len > 0)
        result.numbers = (struct span){scanner->rows.list.items[0].number,
                                       VEC_LAST(&scanner->rows.list)->number + 1};
    add_result(scanner, result, results);
    return !result.is_last_piece;
}

static void scan_next_piece(struct scanner *scanner, struct results *results) {
    struct piece piece;
    cutter_next(&scanner->cutter, &piece);
    scanner->is_cutting = scan_piece(scanner, &piece, results);
    results->is_urgent = scanner->is_cutting && results->bytes.len > 0;
    if (!scanner->is_cutting)
        cutter_close(&scanner->cutter);
}

static void start_pieces(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    int fd = reader_open(reader);
    if (fd < 0) {
        results_add_error(results, "%s: %s", buf_string(&reader->path), strerror(errno));
        return;
    }
    cutter_open(&scanner->cutter, fd, reader->batch->is_stream,
                search_host(scanner->search, buf_str(&reader->path)), &scanner->rules);
    scanner->progress = (struct progress_in_file){0};
    scan_next_piece(scanner, results);
}

enum memory {
    MEMORY_UNUSED, /* the index is not for this file, or has it and does not rule it out */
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
    const struct batch *batch = scanner->reader.batch;
    struct stat info;
    struct summary summary;
    if (!index || batch->kind != BATCH_ENTRIES)
        return MEMORY_UNUSED;
    struct str name = batch->dir->entries.items[batch->entries.start].name;
    if (!path_is_llvm(name) || fstatat(batch->dir->fd, name.ptr, &info, 0) != 0 ||
        !S_ISREG(info.st_mode))
        return MEMORY_UNUSED;
    *stamp = stamp_of(&info);
    if (!index_find(index, batch->root, stamp, &summary))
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
        start_pieces(scanner, results);
    } else if (reader_load(reader, results)) {
        if (memory == MEMORY_LACKING && stamp.size == reader->source.file.bytes.len)
            index_add(scanner->search->index, reader->batch->root, &stamp,
                      reader->source.decoded.text, &scanner->summariser);
        scan_whole(scanner, patched, results);
    }
}

static void scan_file(struct scanner *scanner, const struct batch *batch, struct results *results) {
    struct reader *reader = &scanner->reader;
    reader_move_to(reader, batch);
    if (reader_finds_no_test(reader))
        return;
    results->totals.files++;
    if (!scanner->search->plan) {
        add_result(scanner, (struct result){.kind = RESULT_FILE}, results);
        return;
    }

    const struct patched_file *patched = narrowing_patch(scanner, reader->root);
    bool eligible = eval_begin(&scanner->eval, buf_str(&reader->path));
    if (!check_engine(&scanner->eval, 0, results) || !eligible)
        return;
    results->totals.eligible++;
    search_file(scanner, patched, results);
}

bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results) {
    scanner->reader.batch = batch;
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

void scanner_take_piece(struct scanner *scanner, const struct batch *batch,
                        const struct piece *piece, struct results *results) {
    reader_move_to(&scanner->reader, batch);
    eval_begin(&scanner->eval, buf_str(&scanner->reader.path));
    results->totals.files = results->totals.eligible = piece->is_first ? 1 : 0;
    scanner->progress = (struct progress_in_file){0};
    scan_piece(scanner, piece, results);
}

void scanner_free(struct scanner *scanner) {
    if (scanner->eval.plan)
        eval_free(&scanner->eval);
    if (scanner->old_eval.plan)
        eval_free(&scanner->old_eval);
    reader_free(&scanner->reader);
    rows_free(&scanner->rows);
    tracker_free(&scanner->tracker);
    summariser_free(&scanner->summariser);
    cutter_free(&scanner->cutter);
}
