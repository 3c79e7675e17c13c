/* Searches a large file or a stream piece by piece, for the rows that the whole would give. */
#include "llgrep/search/scan.h"

#include "llgrep/base/lines.h"

#include <errno.h>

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
    eval_begin(eval, buf_str(&scanner->reader.target.path));
    eval->context = piece->context;
    size_t searched = MIN(piece->text.len, offset_in(piece, progress->searched));
    results->totals.bytes += piece->text.len - searched;
    progress->searched = piece->offset + piece->text.len;
    if (!scanner_evaluate(scanner, piece->text, piece->number, searched, results))
        return 0;

    struct row_options options = scanner->sink->wants;
    options.most -= progress->rows;
    if (options.count_only && !piece->may_overlap && !eval->plan->rules &&
        !eval->plan->needs_dumps) {
        size_t count = rows_count(piece->text, &eval->matches, options.most);
        progress->rows += count;
        return count;
    }
    if (options.most == 0) /* The later matches are only context. */
        eval->matches.len =
            matches_first_from(&eval->matches, offset_in(piece, progress->last_hit));
    rows->lines_before = piece->number - 1;
    rows->listed = offset_in(piece, progress->listed);
    size_t count = scanner_build_rows(scanner, &options, NULL, results);
    progress->rows += count;
    if (rows->list.len > 0) {
        progress->listed = piece->offset + line_after(piece->text, VEC_LAST(&rows->list)->line.end);
        progress->last_hit =
            piece->offset + line_after(piece->text, VEC_LAST(&rows->hits)->line.offset);
    }
    return count;
}

static struct range numbers_of(const struct rows *rows) {
    return (struct range){rows->list.items[0].number, row_group_limit(VEC_LAST(&rows->list))};
}

/* Returns whether more pieces are wanted. */
static bool scan_piece(struct scanner *scanner, const struct piece *piece,
                       struct results *results) {
    struct progress_in_file *progress = &scanner->progress;
    const struct row_options *options = &scanner->sink->wants;
    if (piece->is_first && piece->is_last) {
        reader_adopt(&scanner->reader, piece->text, piece->error);
        if (reader_load(&scanner->reader, results))
            scanner_search_whole(scanner, NULL, results);
        return false;
    }
    if (piece->error)
        results_add_error(results, "%s:%zu: %s", buf_string(&scanner->reader.target.path),
                          piece->number, file_explain(piece->error));

    struct file_result result = {.matching_rows = find_piece_rows(scanner, piece, results),
                                 .is_piece = true};
    bool has_enough = (progress->rows == options->most &&
                       (options->after == 0 || progress->listed < progress->searched)) ||
                      (progress->rows > 0 && scanner->sink->wants_one_row);
    result.is_last_piece = piece->is_last || has_enough;
    if (scanner->rows.list.len > 0)
        result.numbers = numbers_of(&scanner->rows);
    scanner_add_result(scanner, result, results);
    return !result.is_last_piece;
}

void scan_next_piece(struct scanner *scanner, struct results *results) {
    struct piece piece;
    cutter_next(&scanner->cutter, &piece);
    scanner->is_cutting = scan_piece(scanner, &piece, results);
    results->is_urgent = scanner->is_cutting && results->bytes.len > 0;
    if (!scanner->is_cutting)
        cutter_close(&scanner->cutter);
}

void scan_first_piece(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    int fd = target_open(&reader->target);
    if (fd < 0) {
        results_add_error(results, "%s: %s", buf_string(&reader->target.path), strerror(errno));
        return;
    }
    cutter_open(&scanner->cutter, fd, reader->target.batch->is_stream,
                search_host(scanner->search, buf_str(&reader->target.path)), &scanner->rules);
    scanner->progress = (struct progress_in_file){0};
    scan_next_piece(scanner, results);
}

/* The pieces of a stream may overlap, so each needs to know what those before it have listed. A
 * file that has not yet shown a language that the plan knows may need a note at its end. */
struct relay *scan_share_pieces(struct scanner *scanner) {
    const struct plan *plan = scanner->search->plan;
    if (scanner->cutter.is_stream || scanner->cutter.feed.read ||
        (plan->structural && !(scanner->facts.languages & plan->languages)))
        return NULL;
    scanner->is_cutting = false;
    return relay_start(&scanner->cutter);
}

void scan_lone_piece(struct scanner *scanner, const struct batch *batch, const struct piece *piece,
                     struct results *results) {
    reader_move_to(&scanner->reader, batch);
    scanner->facts = (struct file_facts){0};
    scanner->progress = (struct progress_in_file){0};
    scan_piece(scanner, piece, results);
}
