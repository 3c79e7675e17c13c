/* Where the gates say what they found. */
#ifndef LLGREP_GATE_REPORT_H
#define LLGREP_GATE_REPORT_H

#include "llgrep/output/style.h"

enum report_mode {
    REPORT_ON_OUTPUT,
    REPORT_ON_ERROR, /* standard output is for a program to read */
    REPORT_AS_ANNOTATIONS,
    REPORT_NOTHING,
};

/* GitHub keeps only the first ten errors and the first ten notices of a step, so annotations are
 * held back and printed with the most important kind first. That is the order here. */
enum remark {
    REMARK_FAILURE,  /* why a gate fails */
    REMARK_FAULT,    /* what is wrong with one file */
    REMARK_SUMMARY,  /* what was done, or is to be done */
    REMARK_DETAIL,   /* what is notable in one file */
    REMARK_EVIDENCE, /* rows and diffs */
    REMARK_KIND_COUNT,
};

/* Zero is empty. */
struct annotation_queue {
    struct buf held[REMARK_KIND_COUNT];
};

struct report {
    enum report_mode mode;
    struct annotation_base base;
    struct annotation_queue *queue;
};

/* Says one line about the file at `path`. */
void report_remark(const struct report *report, enum remark remark, struct str path,
                   const char *format, ...) PRINTF_LIKE(4, 5);

/* Shows lines of evidence, such as a diff, for a fault in the file at `path`. */
void report_evidence(const struct report *report, struct str path, struct str lines);

/* Prints the annotations, and frees the queue. */
void annotation_queue_flush(struct annotation_queue *queue);

#endif
