/* Matches a pattern against one instruction and those that it uses, by backtracking. */
#ifndef LLGREP_MATCH_UNIFY_H
#define LLGREP_MATCH_UNIFY_H

#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/query/inst_pattern.h"

/* What a variable stands for. Its value is empty while it stands for nothing. */
struct binding {
    struct lexemes type, value;
};

struct unifier {
    const struct inst_pattern *pattern;
    struct document *document;
    size_t module;
    struct body *body;
    struct engine *engine;
    struct binding *bindings; /* This is indexed by variable, and tells what a match has taken. */
    size_t *bound;            /* These variables have a value, and took it in this order. */
    size_t bound_count;
    size_t steps_left;
    bool gave_up; /* One attempt ran out of steps, so its failure means nothing. */
    /* The last attempt had to look into these instructions, and could not parse them. */
    VEC(const struct instruction *) unparsed;
};

/* The caller then sets `document`, `module`, `body` and `engine`, and frees `unparsed` at the end.
 */
struct unifier unifier_make(const struct inst_pattern *pattern, struct arena *arena);

/* Whether the pattern's root matches `instruction`, which is in the unifier's body. */
bool unify(struct unifier *unifier, struct instruction *instruction);

#endif
