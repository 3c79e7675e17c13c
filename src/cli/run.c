#include "llgrep/cli/run.h"

#include "llgrep/base/console.h"
#include "llgrep/base/diag.h"
#include "llgrep/base/platform.h"
#include "llgrep/gate/golden.h"
#include "llgrep/gate/ratchet.h"
#include "llgrep/output/printer.h"

#include <unistd.h>

struct run {
    const struct options *options;
    const struct setting *setting;
    struct plan plan;
    struct changes changes;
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

static void avoid_outputs(struct run *run) {
    struct stat info;
    if (fstat(STDOUT_FILENO, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&run->search.outputs, file_id_of(&info));
    const struct options *options = run->options;
    if (options_is_gate(options) && stat(options->subject, &info) == 0 && S_ISREG(info.st_mode))
        VEC_PUSH(&run->search.outputs, file_id_of(&info));
}

static void add_list(struct run *run, const char *list) {
    root_vec *roots = &run->search.roots;
    size_t before = roots->len;
    if (!roots_add_list(roots, list, run->search.filter)) {
        run->incomplete = true;
    } else if (roots->len == before && run->search.needs_files) {
        diag_error("%s: the list names no file to search", source_name(list));
        run->incomplete = true;
    } else if (roots->len == before) {
        diag_note("%s: the list names no file to search", source_name(list));
    }
}

static void add_current_directory(struct run *run) {
    struct stat info;
    if (fstat(STDIN_FILENO, &info) == 0 && S_ISFIFO(info.st_mode))
        diag_note("searching the current directory; to search standard input, give - as the PATH");
    roots_add(&run->search.roots, ROOT_OPERAND, str_copy(str_of("")), ".");
}

static bool gather_roots(struct run *run) {
    const struct options *options = run->options;
    for (size_t i = 0; i < options->paths.len; i++) {
        const char *path = options->paths.items[i];
        roots_add(&run->search.roots, strcmp(path, "-") == 0 ? ROOT_STDIN : ROOT_OPERAND,
                  str_copy(str_of(source_name(path))), NULL);
    }
    for (size_t i = 0; i < options->lists.len; i++)
        add_list(run, options->lists.items[i]);

    const struct changes *changes = options->patch ? &run->changes : run->setting->changes;
    if (options->patch && !changes_load(&run->changes, options->patch))
        return false;
    if (changes && (run->search.roots.len > 0 || options->lists.len == 0))
        run->incomplete |= !changes_restrict(changes, &run->search);
    else if (options->paths.len == 0 && options->lists.len == 0)
        add_current_directory(run);
    return true;
}

static bool has_patch(const struct run *run) {
    return run->options->patch || run->setting->changes;
}

static bool shows_filenames(const struct run *run, enum format format) {
    const struct options *options = run->options;
    if (options->filenames != CHOICE_AUTO)
        return options->filenames == CHOICE_ALWAYS;
    if (format == FORMAT_GREP || format == FORMAT_VIMGREP || options->paths.len != 1 ||
        options->lists.len > 0 || has_patch(run))
        return true;
    struct stat info;
    const char *only = options->paths.items[0];
    return strcmp(only, "-") != 0 && stat(only, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool wants_colour(enum choice choice) {
    if (choice != CHOICE_AUTO)
        return choice == CHOICE_ALWAYS;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

/* For --check, -q and --format=github are about the verdict, and not about what is compared. */
static enum format choose_format(const struct options *options) {
    bool checking = options->action == ACTION_CHECK;
    if (options->quiet && !checking)
        return FORMAT_NOTHING;
    if (options->only_paths || options->action == ACTION_FILES)
        return FORMAT_PATHS;
    if (options->only_counts)
        return FORMAT_COUNTS;
    return checking && options->format == FORMAT_GITHUB ? FORMAT_LISTING : options->format;
}

static void open_printer(const struct run *run, struct printer *printer, struct buf *capture) {
    const struct options *options = run->options;
    enum format format = choose_format(options);
    struct style style = {
        .format = format,
        .query = buf_str(&run->plan.normal_form),
        .filenames = shows_filenames(run, format),
        .nul_after_path = options->nul_after_path,
        .compact = options->compact,
        .width = options->width,
        .colour = !capture && wants_colour(options->colour),
        .terminal = !capture && isatty(STDOUT_FILENO),
        .failing = options_is_gate(options),
        .annotation_dir = run->setting->annotation_dir,
    };
    printer_open(printer, &style, options->rows, capture);
}

/* Searches into `sink`, which is or leads to `printer`, and says whether there was no error. */
static bool search(struct run *run, struct sink *sink, struct printer *printer) {
    run->tally = search_run(&run->search, sink);
    bool sound = run->tally.errors == 0 && !run->incomplete;
    /* A patch may well touch no file that the gate is about. */
    if (sound && run->search.needs_files && !has_patch(run) && run->tally.eligible == 0)
        sound = diag_error(run->tally.files ? "the query's path: terms exclude every file"
                                            : "there is no file to search");
    printer_close(printer, sound && run->options->action != ACTION_RATCHET);
    return sound;
}

enum voice run_voice(const struct options *options, bool for_people) {
    if (options->quiet)
        return VOICE_SILENT;
    if (options->annotate)
        return VOICE_ANNOTATIONS;
    return for_people ? VOICE_OUTPUT : VOICE_ERROR;
}

static struct gate make_gate(const struct run *run) {
    const struct options *options = run->options;
    enum voice voice = run_voice(options, options->action == ACTION_CHECK ||
                                              choose_format(options) == FORMAT_LISTING);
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
    avoid_outputs(&run);
    if (compile_query(&run) && gather_roots(&run)) {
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
    changes_free(&run.changes);
    plan_free(&run.plan);
    return status;
}
