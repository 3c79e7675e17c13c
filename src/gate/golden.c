#include "llgrep/gate/golden.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/base/replace.h"
#include "llgrep/base/source.h"
#include "llgrep/gate/diff.h"

#include <errno.h>

/* The number of the first line that differs, line ends aside; or 0. */
static size_t first_difference(struct str a, struct str b) {
    if (str_equal(a, b))
        return 0;
    for (size_t number = 1;; number++) {
        struct str line_a;
        struct str line_b;
        bool has_a = line_take(&a, &line_a);
        bool has_b = line_take(&b, &line_b);
        if (!has_a && !has_b)
            return 0;
        if (has_a != has_b || !str_equal(line_a, line_b))
            return number;
    }
}

/* Adds `text` with LF after every line. */
static void normalise(struct buf *out, struct str text) {
    for (struct str line; line_take(&text, &line); buf_add_char(out, '\n'))
        buf_add(out, line);
}

static size_t count_lines(struct str text) {
    size_t count = 0;
    for (struct str line; line_take(&text, &line);)
        count++;
    return count;
}

static void show_difference(const struct gate *gate, struct str golden, struct str output) {
    struct buf label = {0};
    struct buf before = {0};
    struct buf after = {0};
    struct buf diff = {0};
    quote_path(&label, str_of(gate->file));
    normalise(&before, golden);
    normalise(&after, output);
    if (diff_unified(&diff, (struct diff_side){buf_string(&label), buf_str(&before)},
                     (struct diff_side){"(llgrep's output)", buf_str(&after)}))
        gate_show(gate, buf_str(&diff));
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
    size_t lines = count_lines(output);
    gate_say(gate, REMARK_PLAIN, str_of(gate->file), "created, with %zu line%s", lines,
             plural(lines));
    return STATUS_SUCCESS;
}

static enum status update(const struct gate *gate, struct str golden, struct str output,
                          size_t first_changed) {
    if (!replace_file(gate->file, output))
        return STATUS_ERROR;
    size_t had = count_lines(golden);
    gate_say(gate, REMARK_PLAIN, str_of(gate->file),
             "updated from line %zu on; it had %zu line%s and now has %zu", first_changed, had,
             plural(had), count_lines(output));
    return STATUS_SUCCESS;
}

static enum status compare(const struct gate *gate, struct str golden, struct str output) {
    size_t line = first_difference(golden, output);
    if (line == 0)
        return STATUS_SUCCESS;
    if (gate->update)
        return update(gate, golden, output, line);
    if (gate->voice != VOICE_SILENT)
        show_difference(gate, golden, output);
    gate_say(gate, REMARK_FAULT, str_of(gate->file),
             "the output differs from line %zu on. To update the golden, run: %s", line,
             gate->update_command);
    return STATUS_FAILURE;
}

enum status golden_judge(const struct gate *gate, struct str output) {
    struct source golden = {0};
    int error = source_read_path(&golden, gate->file);
    enum status status = STATUS_ERROR;
    if (!error)
        status = compare(gate, golden.text, output);
    else if (error == ENOENT)
        status = gate->update ? create(gate, output) : gate_fail_missing(gate, "golden");
    else
        diag_error("%s: %s", gate->file, source_explain(error));
    source_free(&golden);
    return status;
}
