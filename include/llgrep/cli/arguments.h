/* Splits a command line into flags and operands, with getopt_long. One at a time. */
#ifndef LLGREP_CLI_ARGUMENTS_H
#define LLGREP_CLI_ARGUMENTS_H

#include "llgrep/base/buf.h"
#include "llgrep/cli/flags.h"

struct arguments {
    int count;
    char **words;
    struct option *long_options;
    struct buf short_options;
    bool only_operands; /* `--` has been passed */
    bool failed;        /* and reported */
};

struct argument {
    const struct flag *flag; /* NULL for an operand */
    const char *value;       /* the operand or the flag's argument; otherwise empty */
    char spelling[32];       /* of the flag, for messages */
};

void arguments_open(struct arguments *arguments, size_t count, char **words);

/* Gives the next one. Returns false at the end, and after an error. */
bool arguments_next(struct arguments *arguments, struct argument *argument);

void arguments_close(struct arguments *arguments);

#endif
