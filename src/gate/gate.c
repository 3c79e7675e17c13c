#include "llgrep/gate/gate.h"

#include "llgrep/base/console.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/output/github.h"

#include <unistd.h>

/* Writes `text`, or else an annotation that holds `message`. */
static void speak(const struct gate *gate, enum remark remark, struct str path, struct str message,
                  struct str text) {
    struct buf annotation = {0};
    switch (gate->voice) {
    case VOICE_OUTPUT:
        console_write(text);
        break;
    case VOICE_ERROR:
        console_write_error(text);
        break;
    case VOICE_ANNOTATIONS:
        github_annotate(&annotation, &(struct annotation){.failing = remark == REMARK_FAULT,
                                                          .dir = gate->annotation_dir,
                                                          .path = path,
                                                          .query = str_of(""),
                                                          .message = message});
        console_write(buf_str(&annotation));
        buf_free(&annotation);
        break;
    case VOICE_SILENT:
        break;
    }
}

void gate_say(const struct gate *gate, enum remark remark, struct str path, const char *format,
              ...) {
    struct buf message = {0};
    quote_path(&message, path);
    buf_add_string(&message, ": ");
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);

    struct buf line = {0};
    quote_controls(&line, buf_str(&message));
    buf_add_char(&line, '\n');
    speak(gate, remark, path, buf_str(&message), buf_str(&line));
    buf_free(&line);
    buf_free(&message);
}

void gate_show(const struct gate *gate, struct str lines) {
    struct buf escaped = {0};
    struct str rest = lines;
    for (struct str line; line_take(&rest, &line); buf_add_char(&escaped, '\n'))
        quote_controls(&escaped, line);
    /* In a pipe the bytes stay as they are, so that `patch` can take a diff. */
    bool exact = gate->voice == VOICE_OUTPUT && !isatty(STDOUT_FILENO);
    speak(gate, REMARK_FAULT, str_of(gate->file), lines, exact ? lines : buf_str(&escaped));
    buf_free(&escaped);
}

enum status gate_fail_missing(const struct gate *gate, const char *kind) {
    gate_say(gate, REMARK_FAULT, str_of(gate->file), "this %s does not exist. To make it, run: %s",
             kind, gate->update_command);
    return STATUS_FAILURE;
}
