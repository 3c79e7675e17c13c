/* What the gates share: the file that they judge by, and how they speak. */
#ifndef LLGREP_GATE_GATE_H
#define LLGREP_GATE_GATE_H

#include "llgrep/base/buf.h"
#include "llgrep/base/status.h"

enum voice {
    VOICE_OUTPUT,
    VOICE_ERROR, /* standard output is for a program to read */
    VOICE_ANNOTATIONS,
    VOICE_SILENT,
};

struct gate {
    const char *file; /* the golden or the baseline */
    bool update;
    const char *update_command; /* the command line that would update the file */
    enum voice voice;
    const char *annotation_dir; /* see struct style */
};

enum remark {
    REMARK_PLAIN,
    REMARK_FAULT, /* a reason why the gate fails */
};

/* Says one line about the file at `path`. */
void gate_say(const struct gate *gate, enum remark remark, struct str path, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Shows lines of evidence, such as a diff, for a fault in the gate's file. */
void gate_show(const struct gate *gate, struct str lines);

/* Says that the gate's file, a `kind` such as "golden", is missing and how to make it. */
enum status gate_fail_missing(const struct gate *gate, const char *kind);

#endif
