#include "llgrep/search/scanner.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/log/banner.h"
#include "llgrep/match/pass.h"
#include "llgrep/match/since.h"
#include "llgrep/search/reach.h"

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink) {
    *scanner = (struct scanner){.search = search, .sink = sink, .rules = reach_rules(search, sink)};
    size_t large_size = scanner->rules.reach == REACH_FILE ? 0 : scanner->rules.size * LEAST_PIECES;
    reader_init(&scanner->reader, search->inputs, large_size, &sink->has_enough);
    if (search->plan)
        eval_init(&scanner->eval, search->plan);
    scanner->eval.reads_new_sides |= sink->wants.transitions;
    scanner->eval.first_match_only = sink->wants.first_match_only && !search->inputs->blobs;
}

bool scanner_check_engine(const struct eval *eval, size_t number, struct results *results) {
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

static bool check_nesting(const struct eval *eval, size_t number, struct results *results) {
    const struct document *document = &eval->matcher.document;
    return document->too_deep_at == NO_INDEX ||
           results_add_error(results,
                             "%.*s:%zu: regions nest more than %d deep; the file is not listed",
                             STR_ARG(eval->path),
                             number - 1 + line_number_at(document->text, document->too_deep_at),
                             MLIR_MOST_NESTING);
}

static bool evaluate(const struct scanner *scanner, struct eval *eval, struct str text,
                     size_t number, struct results *results) {
    eval->matcher.unparsed.len = 0;
    eval->matcher.document.defines = scanner->search->inputs->defines;
    eval_text(eval, text, search_host(scanner->search, eval->path));
    return scanner_check_engine(eval, number, results) && check_nesting(eval, number, results);
}

static int compare_offsets(const void *left, const void *right) {
    return compare_sizes(*(const size_t *)left, *(const size_t *)right);
}

/* Counts each instruction from the offset `from` on once, however many terms have reported it. */
static void count_unparsed(struct eval *eval, size_t number, size_t from, struct totals *totals) {
    struct matcher *matcher = &eval->matcher;
    VEC_SORT(&matcher->unparsed, compare_offsets);
    for (size_t i = 0; i < matcher->unparsed.len; i++) {
        size_t offset = matcher->unparsed.items[i];
        if (offset >= from && totals->unparsed++ == 0)
            buf_printf(&totals->first_unparsed, "%.*s:%zu", STR_ARG(eval->path),
                       number - 1 + line_number_at(matcher->document.text, offset));
        from = MAX(from, offset + 1);
    }
}

/* This is only for a note, so a name that promises what the plan wants is believed. */
static unsigned likely_languages(struct document *document, const struct plan *plan) {
    unsigned named = document->host ? 1U << document->host->language : 0;
    return named & plan->languages ? named : document_languages(document);
}

static void gather_facts(struct scanner *scanner, struct str new_text) {
    struct document *document = &scanner->eval.matcher.document;
    struct file_facts *facts = &scanner->facts;
    facts->has_text |= new_text.len > 0;
    if (facts->is_for_index) {
        facts->languages |= document_languages(document);
        summariser_add(&scanner->summariser, new_text);
    } else if (scanner->eval.plan->structural) {
        facts->languages |= likely_languages(document, scanner->eval.plan);
    }
}

bool scanner_evaluate(struct scanner *scanner, struct str text, size_t number, size_t searched,
                      struct results *results) {
    if (!evaluate(scanner, &scanner->eval, text, number, results)) {
        scanner->facts.has_gap = true;
        return false;
    }
    count_unparsed(&scanner->eval, number, searched, &results->totals);
    gather_facts(scanner, str_from(text, searched));
    return true;
}

/* Drops the matches that the file had before the change. Fails with a message. */
static bool keep_new_matches(struct scanner *scanner, struct results *results) {
    struct reader *reader = &scanner->reader;
    struct eval *old = &scanner->old_eval;
    const struct version *version = reader->target.version;
    if (!version || version->past_count == 0)
        return true;
    if (!old->plan)
        eval_init(old, scanner->search->plan);

    size_t messages = results->list.len;
    bool *is_old = mem_alloc(scanner->eval.matches.len, sizeof *is_old);
    for (size_t i = 0; i < version->past_count; i++) {
        const struct past *past = &version->pasts[i];
        if (past->path && eval_begin(old, str_of(past->path)) &&
            reader_load_past(reader, past, &scanner->old_source, results) &&
            evaluate(scanner, old, scanner->old_source.decoded.text, 1, results) &&
            old->matches.len > 0)
            since_mark_old_matches(&scanner->eval, old, is_old);
    }
    since_drop_marked(&scanner->eval, is_old);
    free(is_old);
    return results->list.len == messages && !reader->fetcher.git_has_failed;
}

static void count_findings(const struct rows *rows, struct totals *totals) {
    for (size_t i = 0; i < rows->marks.len; i++) {
        const struct finding *finding = match_finding(rows->marks.items[i].match);
        if (finding)
            totals->findings[finding->rule]++;
    }
}

static void count_dumps(struct eval *eval, struct totals *totals) {
    struct document *document = &eval->matcher.document;
    const dump_vec *dumps = &document_layout(document)->dumps;
    totals->dumps += dumps->len;
    for (size_t i = 0; i < dumps->len; i++) {
        const struct dump *dump = &dumps->items[i];
        totals->function_dumps +=
            dump->scope != DUMP_MODULE && dump_shows_code(dump) && !dump->is_mlir;
        if (eval->plan->root->sees_banners)
            pass_add_names(&totals->passes, document->text, dump);
    }
}

size_t scanner_build_rows(struct scanner *scanner, const struct row_options *options,
                          const struct patched_file *patched, struct results *results) {
    struct eval *eval = &scanner->eval;
    struct document *document = &eval->matcher.document;
    if (eval->plan->needs_dumps)
        count_dumps(eval, &results->totals);
    if (options->transitions)
        results->totals.first_dumps +=
            tracker_follow(&scanner->tracker, eval, scanner->rows.lines_before + 1);
    for (size_t i = 0; eval->plan->rules && i < eval->plan->row_terms.len; i++)
        if (eval->plan->row_terms.items[i]->rules && !options->all_findings)
            matches_fold_findings(&eval->matches, document->text, eval->plan->row_terms.items[i]);
    scanner->rows.list.len = scanner->rows.marks.len = 0;
    size_t count = eval->matches.len > 0
                       ? rows_build(&scanner->rows, document, &eval->matches, options, patched)
                       : 0;
    if (!check_nesting(eval, scanner->rows.lines_before + 1, results))
        return scanner->rows.list.len = 0;
    if (eval->plan->rules)
        count_findings(&scanner->rows, &results->totals);
    return options->transitions ? scanner->tracker.found.list.len : count;
}

void scanner_add_result(struct scanner *scanner, struct file_result file, struct results *results) {
    struct reader *reader = &scanner->reader;
    struct document *document = &scanner->eval.matcher.document;
    struct file_rows rows = {
        .path = buf_str(&reader->target.path),
        .location = reader->target.location,
        .text = document->text,
        .rows = scanner->rows.list.items,
        .row_count = scanner->rows.list.len,
        .source = &reader->source,
        .document = document,
        .transitions = &scanner->tracker.found,
        .matches = &scanner->eval.matches,
        .matching_rows = file.matching_rows,
        .is_piece = file.is_piece,
    };
    file.root = reader->target.batch->root;
    results_add_file(results, scanner->sink, rows, file);
}

void scanner_search_whole(struct scanner *scanner, const struct patched_file *patched,
                          struct results *results) {
    struct eval *eval = &scanner->eval;
    if (!scanner_evaluate(scanner, scanner->reader.source.decoded.text, 1, 0, results))
        return;
    if (eval->plan->rules)
        unjudged_count(&results->totals.unjudged, &eval->matcher.document);
    if (eval->matches.len > 0 && !keep_new_matches(scanner, results))
        return;
    scanner->rows.lines_before = scanner->rows.listed = 0;
    const struct row_options *options = &scanner->sink->wants;
    size_t count = options->count_only && !patched && !eval->plan->rules && !eval->plan->needs_dumps
                       ? rows_count(eval->matcher.document.text, &eval->matches, options->most)
                       : scanner_build_rows(scanner, options, patched, results);
    if (count > 0 && scanner->search->inputs->is_for_edit && reader_has_converted(&scanner->reader))
        results_add_error(
            results, "%.*s: it has matches, but a packed file is never edited; unpack it first",
            STR_ARG(eval->path));
    else if (count > 0)
        scanner_add_result(scanner, (struct file_result){.matching_rows = count}, results);
}

void scanner_free(struct scanner *scanner) {
    if (scanner->eval.plan)
        eval_free(&scanner->eval);
    if (scanner->old_eval.plan)
        eval_free(&scanner->old_eval);
    source_free(&scanner->old_source);
    reader_free(&scanner->reader);
    rows_free(&scanner->rows);
    tracker_free(&scanner->tracker);
    summariser_free(&scanner->summariser);
    cutter_free(&scanner->cutter);
}
