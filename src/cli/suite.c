#include "llgrep/cli/suite.h"

#include "llgrep/base/path.h"
#include "llgrep/cli/appearance.h"
#include "llgrep/cli/command_line.h"
#include "llgrep/cli/run.h"
#include "llgrep/cli/suite_file.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <errno.h>
#include <unistd.h>

struct suite {
    const struct options *options;
    const char *name;
    struct run_context context;
    struct report report;
    size_t passed, failed, erred;
    size_t narrowed_gates;
};

/* A patch beside --suite does not narrow a golden, a ratchet, or a line with a patch of its own. */
static enum status run_gate(struct suite *suite, const struct options *options) {
    struct run_context context = suite->context;
    if (action_info(options->action.kind)->stores || options->inputs.patch)
        context.origin.patch = NULL;
    else
        suite->narrowed_gates++;
    if (context.origin.patch && !options_name_inputs(options))
        context.suite_dir = NULL; /* Paths are printed as the patch spells them. */
    return run(options, &context);
}

static void run_line(struct suite *suite, const struct suite_line *line) {
    struct buf place = {0};
    buf_printf(&place, "%s:%zu", suite->name, line->number);
    diag_set_place(buf_string(&place));
    suite_hint_at_backslash(line);

    struct options options;
    enum status status = STATUS_ERROR;
    if (command_line_parse(&options, line->words.len, line->words.items, suite->options))
        status = run_gate(suite, &options);
    options_free(&options);
    diag_set_place(NULL);
    buf_free(&place);

    if (status == STATUS_SUCCESS) {
        suite->passed++;
        return;
    }
    if (status == STATUS_FAILURE)
        suite->failed++;
    else
        suite->erred++;
    report_remark(&suite->report, REMARK_FAILURE, str_of(suite->name), "the gate on line %zu %s",
                  line->number, status == STATUS_FAILURE ? "failed" : "had an error");
}

static enum status run_lines(struct suite *suite, const suite_vec *lines) {
    for (size_t i = 0; i < lines->len; i++)
        run_line(suite, &lines->items[i]);
    const struct input_options *inputs = &suite->options->inputs;
    if (suite->narrowed_gates == 0 && (inputs->patch || revisions_compare(&inputs->revisions)))
        diag_note("%s applies to the --forbid and --lint lines of a suite, and this one has none",
                  inputs->patch ? "--added-in" : "the change");
    report_remark(&suite->report, REMARK_SUMMARY, str_of(suite->name),
                  "%zu gate%s: %zu passed, %zu failed, %zu with errors", lines->len,
                  plural(lines->len), suite->passed, suite->failed, suite->erred);
    if (suite->erred > 0)
        return STATUS_ERROR;
    return suite->failed > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
}

static bool enter(const char *dir) {
    if (*dir && chdir(dir) != 0)
        return diag_error("%s: %s", dir, strerror(errno));
    return true;
}

enum status suite_run(const struct options *options, const char *update_command) {
    const char *path = options->action.subject;
    suite_vec lines = {0};
    struct origin origin = {.is_from_suite = true};
    struct annotation_queue queue = {0};
    char *dir = str_copy(path_prefix(str_of(path)));
    char *first_dir = locate_absolute(".");
    /* The change is loaded before the suite's directory is entered, since the path of a patch is
     * relative to where llgrep was started. */
    bool ready = suite_load(&lines, path) && origin_load(&origin, &options->inputs) && enter(dir);
    char *repository = locate_repository();

    struct suite suite = {
        .options = options,
        .name = file_operand_name(path),
        .context = {update_command, dir, origin, options->output.annotate ? &queue : NULL},
        .report = {appearance_report_mode(options), {repository, first_dir, NULL}, &queue},
    };
    enum status status = ready ? run_lines(&suite, &lines) : STATUS_ERROR;
    annotation_queue_flush(&queue);
    free(repository);
    free(first_dir);
    free(dir);
    origin_free(&origin);
    suite_free(&lines);
    return status;
}
