/* Splits a command line into flags and operands, with getopt_long. Since that has global
 * state, only one command line can be open at a time. */
#ifndef LLGREP_CLI_ARGUMENTS_H
#define LLGREP_CLI_ARGUMENTS_H

#include "llgrep/base/buf.h"
#include "llgrep/cli/flags.h"

struct arguments {
    int count;
    char **words;
    struct option *long_options;
    struct buf short_options;
    const char *last_word; /* Several one-letter flags may come from this one word. */
    bool only_operands;    /* We have passed `--`. */
    bool failed;           /* An error has been reported. */
};

struct argument {
    const struct flag *flag; /* This is NULL for an operand. */
    const char *value;       /* The operand, or the flag's argument, or else an empty string. */
    char spelling[32];       /* The flag as it was typed, for messages. */
};

typedef VEC(struct argument) argument_vec;

void arguments_open(struct arguments *arguments, size_t count, char **words);

/* Gives the next argument. Returns false at the end, and after an error. */
bool arguments_next(struct arguments *arguments, struct argument *argument);

void arguments_close(struct arguments *arguments);

#endif
