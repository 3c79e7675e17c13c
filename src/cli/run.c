#include "llgrep/cli/run.h"

#include "llgrep/base/console.h"
#include "llgrep/base/diag.h"
#include "llgrep/base/platform.h"
#include "llgrep/cli/appearance.h"
#include "llgrep/cli/inputs.h"
#include "llgrep/gate/golden.h"
#include "llgrep/gate/ratchet.h"
#include "llgrep/output/printer.h"

struct run {
    const struct options *options;
    const struct setting *setting;
    struct plan plan;
    struct changes own_patch;
    const struct changes *patch; /* that, or the suite's, or NULL */
    struct search search;
    struct tally tally;
    bool incomplete; /* an error has kept some files out of the search */
};

static bool compile_query(struct run *run) {
    const struct options *options = run->options;
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *whole = NULL;
    bool sound = true;
    for (size_t i = 0; sound && i < options->queries.len; i++) {
        struct query *query = query_parse(str_of(options->queries.items[i]), &problem, &hint);
        sound = query != NULL;
        whole = query ? query_join(QUERY_OR, whole, query) : whole;
    }
    if (sound && whole) {
        sound = plan_compile(&run->plan, whole, &options->terms, &problem);
        run->search.plan = &run->plan;
    }
    if (!sound)
        problem_report(&problem);
    else if (hint.len > 0)
        diag_hint("%s", buf_string(&hint));
    query_free(whole);
    buf_free(&hint);
    buf_free(&problem.message);
    return sound;
}

static bool load_patch(struct run *run) {
    run->patch = run->options->patch ? &run->own_patch : run->setting->changes;
    return !run->options->patch || changes_load(&run->own_patch, run->options->patch);
}

static void open_printer(const struct run *run, struct printer *printer, struct buf *capture) {
    struct style style = appearance_style(run->options, run->patch != NULL);
    style.query = buf_str(&run->plan.normal_form);
    style.annotation_dir = run->setting->annotation_dir;
    printer_open(printer, &style, run->options->rows, capture);
}

/* Searches into `sink`, which is or leads to `printer`, and says whether there was no error. */
static bool search(struct run *run, struct sink *sink, struct printer *printer) {
    run->tally = search_run(&run->search, sink);
    bool sound = run->tally.errors == 0 && !run->incomplete;
    bool searched_nothing = sound && run->search.needs_files && run->tally.eligible == 0;
    /* A patch may well touch no file that the gate is about. */
    if (searched_nothing && run->patch && run->tally.files > 0)
        diag_note("the query's path: terms exclude every file of the patch");
    else if (searched_nothing && !run->patch)
        sound = diag_error(run->tally.files ? "the query's path: terms exclude every file"
                                            : "there is no file to search");
    printer_close(printer, sound && run->options->action != ACTION_RATCHET);
    return sound;
}

static struct gate make_gate(const struct run *run) {
    const struct options *options = run->options;
    enum voice voice = appearance_voice(options);
    return (struct gate){options->subject, options->update, run->setting->update_command, voice,
                         run->setting->annotation_dir};
}

static enum status refuse_verdict(const struct gate *gate) {
    diag_error("%s: not %s, because the search had errors", gate->file,
               gate->update ? "updated" : "checked");
    return STATUS_ERROR;
}

static enum status run_check(struct run *run) {
    struct gate gate = make_gate(run);
    struct buf output = {0};
    struct printer printer;
    open_printer(run, &printer, &output);
    enum status status = search(run, &printer.sink, &printer)
                             ? golden_judge(&gate, buf_str(&output))
                             : refuse_verdict(&gate);
    buf_free(&output);
    return status;
}

static enum status run_ratchet(struct run *run) {
    struct gate gate = make_gate(run);
    struct buf matching = {0};
    options_describe_matching(&matching, run->options);
    struct printer printer;
    open_printer(run, &printer, NULL);
    struct ratchet ratchet;
    enum status status = STATUS_ERROR;
    if (ratchet_open(&ratchet, &gate, &run->search.roots, buf_str(&run->plan.normal_form),
                     buf_str(&matching), &printer.sink))
        status =
            search(run, &ratchet.sink, &printer) ? ratchet_judge(&ratchet) : refuse_verdict(&gate);
    ratchet_free(&ratchet);
    buf_free(&matching);
    return status;
}

/* A plain search, --files or --forbid. */
static enum status run_search(struct run *run) {
    struct printer printer;
    open_printer(run, &printer, NULL);
    if (!search(run, &printer.sink, &printer))
        return STATUS_ERROR;
    bool matched = run->tally.findings > 0;
    if (run->options->action != ACTION_FORBID)
        return matched ? STATUS_SUCCESS : STATUS_FAILURE;
    if (matched && !run->options->quiet)
        diag_error("%.*s is forbidden, and matches %zu row%s in %zu file%s",
                   STR_ARG(buf_str(&run->plan.normal_form)), run->tally.rows,
                   plural(run->tally.rows), run->tally.findings, plural(run->tally.findings));
    return matched ? STATUS_FAILURE : STATUS_SUCCESS;
}

static void print_stats(const struct tally *tally, double seconds) {
    struct buf line = {0};
    buf_printf(
        &line,
        "llgrep: %zu file%s searched, %zu byte%s read, %zu row%s in %zu file%s, %.3f seconds\n",
        tally->eligible, plural(tally->eligible), tally->bytes, plural(tally->bytes), tally->rows,
        plural(tally->rows), tally->findings, plural(tally->findings), seconds);
    console_write_error(buf_str(&line));
    buf_free(&line);
}

enum status run(const struct options *options, const struct setting *setting) {
    double started = platform_seconds();
    struct run run = {
        .options = options,
        .setting = setting,
        .search = {.filter = &options->filter,
                   .language = options->language,
                   .threads = options->threads,
                   .needs_files = options_is_gate(options)},
    };
    enum status status = STATUS_ERROR;
    if (compile_query(&run) && load_patch(&run)) {
        run.incomplete = !inputs_gather(&run.search, options, run.patch);
        if (options->action == ACTION_CHECK)
            status = run_check(&run);
        else if (options->action == ACTION_RATCHET)
            status = run_ratchet(&run);
        else
            status = run_search(&run);
        if (options->stats)
            print_stats(&run.tally, platform_seconds() - started);
    }
    free(run.search.outputs.items);
    roots_free(&run.search.roots);
    changes_free(&run.own_patch);
    plan_free(&run.plan);
    return status;
}
