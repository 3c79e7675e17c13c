#include "llgrep/match/inst/unify.h"

#include "llgrep/match/inst/goal.h"

enum {
    MOST_STEPS = 1000000 /* for one root */
};

struct unifier unifier_make(const struct inst_pattern *pattern, struct arena *arena) {
    return (struct unifier){
        .pattern = pattern,
        .bindings = arena_alloc(arena, pattern->variables.len, sizeof(struct binding)),
        .bound = arena_alloc(arena, pattern->variables.len, sizeof(size_t)),
        .memos = arena_alloc(arena, pattern->memo_count, sizeof(size_t *)),
    };
}

void unifier_forget(struct unifier *unifier) {
    for (size_t i = 0; i < unifier->pattern->memo_count; i++)
        unifier->memos[i] = NULL;
}

bool unify(struct unifier *unifier, struct instruction *instruction) {
    struct goal after = {unifier->pattern->after.parts, instruction, .swap = {.first = NO_INDEX}};
    unbind(unifier, 0);
    unifier->unparsed.len = 0;
    unifier->steps_left = MOST_STEPS;
    bool matches = match_after_opcode(unifier, unifier->pattern->root, instruction, &after);
    if (!matches && unifier->steps_left == 0)
        unifier->gave_up = true;
    return matches;
}
