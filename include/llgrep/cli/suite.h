/* --suite: a file of gates. docs/ci.md has the format. */
#ifndef LLGREP_CLI_SUITE_H
#define LLGREP_CLI_SUITE_H

#include "llgrep/cli/run.h"

struct suite_line {
    size_t number;
    string_vec words; /* a command line: first a program's name, and NULL past the end */
};

typedef VEC(struct suite_line) suite_vec;

/* Adds the lines of `text` that have words. Returns NULL, or what is wrong on `error_line`. */
const char *suite_parse(suite_vec *lines, struct str text, size_t *error_line);

void suite_free(suite_vec *lines);

/* Runs every gate of the suite that `options` names. It changes the current directory. */
enum status suite_run(const struct options *options, const char *update_command);

#endif
