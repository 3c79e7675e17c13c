#include "llgrep/cli/run.h"

#include "llgrep/cli/appearance.h"
#include "llgrep/cli/inputs.h"
#include "llgrep/cli/largest_part.h"
#include "llgrep/cli/misses.h"
#include "llgrep/cli/queries.h"
#include "llgrep/cli/recorded_options.h"
#include "llgrep/gate/golden.h"
#include "llgrep/gate/ratchet.h"
#include "llgrep/os/console.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"
#include "llgrep/os/platform.h"
#include "llgrep/output/printer.h"
#include "llgrep/search/search.h"

struct run {
    const struct options *options;
    const struct run_context *context;
    struct plan plan;
    example_vec examples;
    struct origin own_origin;
    const struct origin *origin; /* This is `own_origin`, or else the suite's. */
    struct filter filter; /* This is a shallow copy of the options' filter, which may add MLIR. */
    struct converter converter;
    struct inputs inputs;
    bool incomplete; /* An error has kept some files out of the search. */
    struct gate gate;
    struct printer printer;
    struct totals totals;
};

static bool load_origin(struct run *run) {
    struct origin *own = &run->own_origin;
    bool ok = origin_load(own, &run->options->inputs);
    run->origin = own->patch || own->history ? own : &run->context->origin;
    return ok;
}

static void gather_inputs(struct run *run) {
    const struct options *options = run->options;
    run->filter = options->inputs.filter;
    run->filter.adds_mlir = run->plan.names_mlir;
    run->incomplete = !inputs_gather(&run->inputs, options, &run->filter, run->origin);
    if (options_convert(options)) {
        converter_open(&run->converter, (const char *const *)options->inputs.command.items);
        run->inputs.converter = &run->converter;
    }
}

static void open_printer(struct run *run, struct buf *capture) {
    struct style style =
        appearance_style(run->options, inputs_are_one_file(&run->inputs, run->options));
    style.query = buf_str(&run->plan.normal_form);
    style.rules = run->plan.rules;
    style.annotation_base = run->gate.report.base;
    struct row_options rows = run->options->output.rows;
    rows.transitions = run->options->query.transitions;
    printer_open(&run->printer, &style, rows, capture);
    /* A gate and --stats count all the rows, whatever is printed. */
    run->printer.sink.wants_one_row = style.format == FORMAT_PATHS &&
                                      !options_is_gate(run->options) && !run->options->output.stats;
}

/* GitHub shows only the first few annotations, so a gate's rows wait in this buffer until its
 * verdict is printed. It is NULL for the other formats. */
static struct buf *held_rows(const struct run *run) {
    const struct report *report = &run->gate.report;
    return report->mode == REPORT_AS_ANNOTATIONS ? &report->queue->held[REMARK_EVIDENCE] : NULL;
}

/* A search that needs a log has found none. For a gate that is an error, and this returns false. */
static bool explain_no_dumps(const struct run *run) {
    static const char message[] =
        "there is no '*** IR Dump' banner, which pass:, dump() and --transitions need. "
        "Name the log, and take it from standard error: -print-after-all 2>&1";
    if (run->inputs.required)
        return diag_error("%s", message);
    diag_note("%s", message);
    return true;
}

/* The set of file types whose every file the search has visited. The index may forget the files of
 * those types that it has not seen. */
static unsigned types_searched_whole(const struct run *run, const struct sink *sink) {
    const struct filter *filter = &run->filter;
    bool is_partial = sink->wants_one_file || run->totals.eligible < run->totals.files ||
                      filter->includes.len + filter->excludes.len > 0 || run->options->inputs.host;
    return is_partial ? 0 : filter_types(filter);
}

static struct search search_of(const struct run *run, const struct index *index) {
    const struct input_options *options = &run->options->inputs;
    return (struct search){
        .plan = run->plan.root ? &run->plan : NULL,
        .inputs = &run->inputs,
        .host = options->host,
        .index = index,
        .piece_size = options->piece_size,
        .threads = run->inputs.has_dump_folder ? 1 : options->threads,
    };
}

/* Searches into `sink`. Returns false after an error. */
static bool search_into(struct run *run, struct sink *sink) {
    const struct input_options *options = &run->options->inputs;
    /* A search of logs must see their banners even where nothing matches. */
    bool uses_index =
        options->uses_index && run->plan.root && !run->plan.needs_dumps && !run->converter.command;
    struct index index;
    if (uses_index)
        index_open(&index, &run->inputs);
    struct search search = search_of(run, uses_index ? &index : NULL);
    run->totals = search_run(&search, sink);
    if (uses_index)
        index_close(&index, types_searched_whole(run, sink));
    search_sum_up(&run->plan, &run->totals, sink->wants_one_file && run->totals.matching_files > 0);
    bool ok = run->totals.errors == 0 && !run->incomplete;
    if (ok && run->plan.needs_dumps && run->totals.dumps == 0)
        ok = explain_no_dumps(run);
    if (ok)
        note_misses(run->options, &search, &run->totals);
    const char *change = run->origin->patch ? "patch" : "change";
    if (ok && run->inputs.required)
        ok = gate_check_coverage(&run->totals, run->plan.languages,
                                 run->inputs.is_narrowed ? change : NULL);
    return ok;
}

/* Searches into the printer, or into a sink in front of it, and then closes the printer. */
static bool search(struct run *run, struct sink *sink) {
    bool ok = search_into(run, sink);
    run->printer.omits_files = sink != &run->printer.sink;
    printer_close(&run->printer, ok);
    return ok;
}

static enum status run_check(struct run *run) {
    struct buf output = {0};
    open_printer(run, &output);
    enum status status =
        search(run, &run->printer.sink)
            ? golden_judge(&run->gate, buf_str(&output), run->options->output.nul_after_path)
            : gate_refuse_verdict(&run->gate);
    buf_free(&output);
    return status;
}

static enum status run_ratchet(struct run *run) {
    struct buf matching = {0};
    recorded_options_print(&matching, run->options);
    open_printer(run, held_rows(run));
    struct ratchet ratchet;
    enum status status = STATUS_ERROR;
    if (ratchet_open(&ratchet, &run->gate, &run->inputs.roots, buf_str(&run->plan.normal_form),
                     buf_str(&matching), &run->printer.sink))
        status =
            search(run, &ratchet.sink) ? ratchet_judge(&ratchet) : gate_refuse_verdict(&run->gate);
    ratchet_free(&ratchet);
    buf_free(&matching);
    return status;
}

static enum status run_forbid(struct run *run) {
    /* This gate's verdict is no annotation, so its rows wait only for the verdicts of a suite. */
    open_printer(run, run->context->queue ? held_rows(run) : NULL);
    if (!search(run, &run->printer.sink))
        return STATUS_ERROR;
    if (run->options->action.kind == ACTION_LINT)
        return lint_judge(&run->gate, run->plan.rules, &run->totals);
    return forbid_judge(&run->gate, buf_str(&run->plan.normal_form), &run->totals);
}

static void explain_unmatched_examples(const struct run *run) {
    diag_note("nothing matches %.*s", STR_ARG(buf_str(&run->plan.normal_form)));
    struct search search = search_of(run, NULL);
    for (size_t i = 0; i < run->examples.len && !run->plan.needs_dumps; i++)
        note_largest_part(run->examples.items[i], &search, &run->options->query.terms);
}

/* This runs a plain search, or --files. */
static enum status run_search(struct run *run) {
    open_printer(run, NULL);
    if (!search(run, &run->printer.sink))
        return STATUS_ERROR;
    if (run->totals.matching_files == 0 && run->examples.len > 0 && !run->options->output.quiet)
        explain_unmatched_examples(run);
    return run->totals.matching_files > 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}

static enum status run_edit(struct run *run) {
    const struct options *options = run->options;
    struct style style = appearance_style(options, false);
    struct editor editor;
    if (!editor_open(&editor, &options->action.edit, &run->plan, &style, options->output.rows.most))
        return STATUS_ERROR;
    bool searched = search_into(run, &editor.sink);
    enum status status = editor_close(&editor);
    return searched ? status : STATUS_ERROR;
}

static enum status run_action(struct run *run) {
    switch (run->options->action.kind) {
    case ACTION_CHECK:
        return run_check(run);
    case ACTION_RATCHET:
        return run_ratchet(run);
    case ACTION_FORBID:
    case ACTION_LINT:
        return run_forbid(run);
    case ACTION_EDIT:
        return run_edit(run);
    default:
        return run_search(run);
    }
}

static enum status run_with_report(struct run *run) {
    const struct options *options = run->options;
    const struct run_context *context = run->context;
    bool names_files_for_github =
        options->output.annotate || options->output.format == FORMAT_SARIF;
    char *repository = names_files_for_github ? locate_repository() : NULL;
    char *here = repository ? locate_absolute(".") : NULL;
    struct annotation_queue own_queue = {0};
    run->gate = (struct gate){
        .file = options->action.subject,
        .update = options->action.update,
        .update_command = context->update_command,
        .report = {appearance_report_mode(options),
                   {repository, here, context->suite_dir},
                   context->queue ? context->queue : &own_queue},
    };
    enum status status = run_action(run);
    annotation_queue_flush(&own_queue);
    run->gate = (struct gate){0};
    free(here);
    free(repository);
    return status;
}

static void print_stats(const struct totals *totals, bool uses_index, double seconds) {
    struct buf line = {0};
    buf_printf(
        &line,
        "llgrep: %zu file%s searched, %zu byte%s read, %zu row%s in %zu file%s, %.3f seconds\n",
        totals->eligible, plural(totals->eligible), totals->bytes, plural(totals->bytes),
        totals->rows, plural(totals->rows), totals->matching_files, plural(totals->matching_files),
        seconds);
    if (uses_index)
        buf_printf(&line, "llgrep: the index saved reading %zu file%s\n", totals->unread,
                   plural(totals->unread));
    unjudged_describe(&line, &totals->unjudged);
    console_write_error(buf_str(&line));
    buf_free(&line);
}

enum status run(const struct options *options, const struct run_context *context) {
    double started = platform_seconds();
    struct run run = {.options = options, .context = context};
    enum status status = STATUS_ERROR;
    bool needs_query = action_info(options->action.kind)->needs_query;
    if ((!needs_query || queries_read(&run.plan, &run.examples, &options->query)) &&
        load_origin(&run)) {
        gather_inputs(&run);
        status = run_with_report(&run);
        if (options->output.stats)
            print_stats(&run.totals, options->inputs.uses_index, platform_seconds() - started);
    }
    totals_free(&run.totals);
    inputs_free(&run.inputs);
    converter_close(&run.converter);
    origin_free(&run.own_origin);
    plan_free(&run.plan);
    examples_free(&run.examples);
    return status;
}
