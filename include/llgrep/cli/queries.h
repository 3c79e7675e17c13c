/* Gathers the queries of the command line, of -f and of --like into one plan. */
#ifndef LLGREP_CLI_QUERIES_H
#define LLGREP_CLI_QUERIES_H

#include "llgrep/cli/examples.h"
#include "llgrep/cli/options.h"
#include "llgrep/query/plan.h"

/* Compiles all the queries, joined by OR. Reports errors and hints. Free the plan and the examples
 * of --like even if this fails. */
bool queries_read(struct plan *plan, example_vec *examples, const struct query_options *options);

#endif
