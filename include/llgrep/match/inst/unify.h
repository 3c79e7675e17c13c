/* Matches a pattern against one instruction and those that it uses, by backtracking. */
#ifndef LLGREP_MATCH_INST_UNIFY_H
#define LLGREP_MATCH_INST_UNIFY_H

#include "llgrep/match/inst/unifier.h"

/* The caller then sets `document`, `module`, `body` and `engine`, and `take_pick` if the pattern
 * has a pick. It frees `unparsed` at the end. */
struct unifier unifier_make(const struct inst_pattern *pattern, struct arena *arena);

/* Must be called each time that the body has been read anew. */
void unifier_forget(struct unifier *unifier);

/* Whether the pattern's root matches `instruction`, which is in the unifier's body and has the
 * root's opcode. A pattern with a pick gives each of its matches to `take_pick`, and returns false.
 */
bool unify(struct unifier *unifier, struct instruction *instruction);

#endif
