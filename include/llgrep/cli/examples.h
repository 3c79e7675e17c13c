/* The files of --like. */
#ifndef LLGREP_CLI_EXAMPLES_H
#define LLGREP_CLI_EXAMPLES_H

#include "llgrep/query/like/example.h"

typedef VEC(struct example *) example_vec;

/* Reads the example at `path`, which is `-` for standard input, and adds the query that it stands
 * for. Reports errors, and notes what the query leaves out. */
bool examples_add(example_vec *examples, string_vec *queries, const char *path);

void examples_free(example_vec *examples);

#endif
