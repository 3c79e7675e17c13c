/* Matches a pattern against one instruction and those that it uses, by backtracking. */
#ifndef LLGREP_MATCH_UNIFY_H
#define LLGREP_MATCH_UNIFY_H

#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/query/inst_pattern.h"

/* What a variable stands for. An empty value is none yet. */
struct binding {
    struct lexemes type, value;
};

struct unifier {
    const struct inst_pattern *pattern;
    struct document *document;
    size_t module;
    struct body *body;
    struct engine *engine;
    /* After a match: by variable, and by test. */
    struct binding *bindings;
    const struct instruction **matched;
    size_t steps_left;
    bool gave_up; /* one attempt ran out of steps, so its failure means nothing */
};

/* Whether the pattern's root matches `instruction`, which is in the unifier's body. */
bool unify(struct unifier *unifier, struct instruction *instruction);

#endif
