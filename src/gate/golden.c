#include "llgrep/gate/golden.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/replace.h"

#include <errno.h>

struct comparison {
    struct str golden, output;
    bool as_bytes; /* Line ends count too. */
};

static bool take_line(const struct comparison *comparison, struct str *rest, struct str *line) {
    return comparison->as_bytes ? str_take_field(rest, '\n', line) : line_take(rest, line);
}

/* Returns the number of the first line that differs, or 0 if none does. */
static size_t first_difference(const struct comparison *comparison) {
    struct str golden = comparison->golden;
    struct str output = comparison->output;
    for (size_t number = 1;; number++) {
        struct str golden_line;
        struct str output_line;
        bool in_golden = take_line(comparison, &golden, &golden_line);
        bool in_output = take_line(comparison, &output, &output_line);
        if (!in_golden && !in_output)
            return 0;
        if (in_golden != in_output || !str_equal(golden_line, output_line))
            return number;
    }
}

/* Adds `text` with LF after every line. */
static void normalise(struct buf *out, const struct comparison *comparison, struct str text) {
    for (struct str line; take_line(comparison, &text, &line); buf_add_char(out, '\n'))
        buf_add(out, line);
}

static void show_difference(const struct gate *gate, const struct comparison *comparison) {
    struct buf label = {0};
    struct buf before = {0};
    struct buf after = {0};
    struct buf diff = {0};
    quote_path(&label, str_of(gate->file));
    normalise(&before, comparison, comparison->golden);
    normalise(&after, comparison, comparison->output);
    if (diff_unified(&diff, (struct diff_side){buf_string(&label), buf_str(&before)},
                     (struct diff_side){"(llgrep's output)", buf_str(&after)}))
        report_evidence(&gate->report, str_of(gate->file), buf_str(&diff));
    else
        diag_note("cannot run diff to show the difference");
    buf_free(&diff);
    buf_free(&after);
    buf_free(&before);
    buf_free(&label);
}

static enum status create(const struct gate *gate, struct str output) {
    if (!replace_file(gate->file, output))
        return STATUS_ERROR;
    size_t lines = line_count(output);
    report_remark(&gate->report, REMARK_SUMMARY, str_of(gate->file), "created, with %zu line%s",
                  lines, plural(lines));
    return STATUS_SUCCESS;
}

static enum status update(const struct gate *gate, const struct comparison *comparison,
                          size_t first_changed) {
    if (!replace_file(gate->file, comparison->output))
        return STATUS_ERROR;
    size_t had = line_count(comparison->golden);
    report_remark(&gate->report, REMARK_SUMMARY, str_of(gate->file),
                  "updated from line %zu on; it had %zu line%s and now has %zu", first_changed, had,
                  plural(had), line_count(comparison->output));
    return STATUS_SUCCESS;
}

static enum status compare(const struct gate *gate, const struct source *golden, struct str output,
                           bool nul_paths) {
    struct str bytes = golden->file.bytes;
    if (str_equal(bytes, output))
        return STATUS_SUCCESS;
    bool as_bytes = nul_paths && str_has_char(output, '\0');
    struct comparison comparison = {as_bytes ? bytes : golden->decoded.text, output, as_bytes};
    size_t line = first_difference(&comparison);
    if (line == 0)
        return STATUS_SUCCESS;
    if (gate->update && is_source_file(gate->file, bytes)) {
        diag_error("%s: not updated: this is a source, and no golden. Name the golden with "
                   "--check=GOLDEN; to replace this file, delete it first",
                   gate->file);
        return STATUS_ERROR;
    }
    if (gate->update)
        return update(gate, &comparison, line);
    if (gate->report.mode != REPORT_NOTHING)
        show_difference(gate, &comparison);
    report_remark(&gate->report, REMARK_FAILURE, str_of(gate->file),
                  "the output differs from line %zu on. To update the golden, run: %s", line,
                  gate->update_command);
    return STATUS_FAILURE;
}

enum status golden_judge(const struct gate *gate, struct str output, bool nul_paths) {
    struct source golden = {0};
    int error = source_read_path(&golden, gate->file);
    enum status status = STATUS_ERROR;
    if (!error)
        status = compare(gate, &golden, output, nul_paths);
    else if (error == ENOENT)
        status = gate->update ? create(gate, output) : gate_fail_missing(gate, "golden");
    else
        diag_error("%s: %s", gate->file, file_explain(error));
    source_free(&golden);
    return status;
}
