#include "llgrep/gate/report.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/os/console.h"
#include "llgrep/output/github.h"

#include <unistd.h>

static void hold_annotation(const struct report *report, enum remark remark, struct str path,
                            struct str message) {
    char *location = str_copy(path);
    github_annotate(&report->queue->held[remark],
                    &(struct annotation){
                        .failing = remark != REMARK_SUMMARY && remark != REMARK_DETAIL,
                        .base = &report->base,
                        .path = path,
                        .location = location,
                        .query = str_of(""),
                        .message = message,
                    });
    free(location);
}

/* Writes `text`, or else holds an annotation with `message`. */
static void emit(const struct report *report, enum remark remark, struct str path,
                 struct str message, struct str text) {
    switch (report->mode) {
    case REPORT_ON_OUTPUT:
        console_write(text);
        break;
    case REPORT_ON_ERROR:
        console_write_error(text);
        break;
    case REPORT_AS_ANNOTATIONS:
        hold_annotation(report, remark, path, message);
        break;
    case REPORT_NOTHING:
        break;
    }
}

void report_remark(const struct report *report, enum remark remark, struct str path,
                   const char *format, ...) {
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
    emit(report, remark, path, buf_str(&message), buf_str(&line));
    buf_free(&line);
    buf_free(&message);
}

void report_evidence(const struct report *report, struct str path, struct str lines) {
    struct buf escaped = {0};
    struct str rest = lines;
    for (struct str line; line_take(&rest, &line); buf_add_char(&escaped, '\n'))
        quote_controls(&escaped, line);
    /* In a pipe the bytes stay as they are, so that `patch` can take a diff. */
    bool exact = report->mode == REPORT_ON_OUTPUT && !isatty(STDOUT_FILENO);
    emit(report, REMARK_EVIDENCE, path, lines, exact ? lines : buf_str(&escaped));
    buf_free(&escaped);
}

void annotation_queue_flush(struct annotation_queue *queue) {
    for (size_t i = 0; i < COUNT_OF(queue->held); i++) {
        console_write(buf_str(&queue->held[i]));
        buf_free(&queue->held[i]);
    }
}
