/* Hints about a command line that is valid, but is probably not what was meant. */
#ifndef LLGREP_CLI_HINTS_H
#define LLGREP_CLI_HINTS_H

#include "llgrep/cli/options.h"
#include "llgrep/query/query.h"

/* The first operand is about to be taken for the query, though it may be meant as a PATH. */
void hint_at_path_as_query(const char *operand, enum edit_kind edit);

/* Without quotes, a shell splits a query, and all but its first word become PATHs. */
void hint_at_query_among_paths(const word_vec *paths);

/* In `--lint all src`, the word `all` is a PATH. */
void hint_at_rules_among_paths(const word_vec *paths);

/* Puts advice into an empty `hint` if `query`, which was parsed from `text`, looks like a line of
 * code that was pasted as it would be for grep. */
void hint_at_pasted_code(struct buf *hint, const struct query *query, struct str text);

#endif
