/* The format of a suite: a command line for each gate. docs/ci.md describes it. */
#ifndef LLGREP_CLI_SUITE_FILE_H
#define LLGREP_CLI_SUITE_FILE_H

#include "llgrep/base/str.h"

struct suite_line {
    size_t number;
    string_vec words;    /* Like argv, it opens with the program and ends in NULL. */
    size_t altered_word; /* The index of a word that lost a backslash by mistake, or 0. */
};

typedef VEC(struct suite_line) suite_vec;

/* Adds the lines of `text` that have words. Returns NULL, or what is wrong on `error_line`. */
const char *suite_parse(suite_vec *lines, struct str text, size_t *error_line);

/* Reads the suite at `path` (`-` for standard input), which must have a gate. Reports errors. */
bool suite_load(suite_vec *lines, const char *path);

/* Prints a hint if the line has an `altered_word`. */
void suite_hint_at_backslash(const struct suite_line *line);

void suite_free(suite_vec *lines);

#endif
