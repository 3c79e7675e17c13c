/* What the files of the unifier share. goal.c opens with how it backtracks. */
#ifndef LLGREP_MATCH_INST_GOAL_H
#define LLGREP_MATCH_INST_GOAL_H

#include "llgrep/match/inst/unifier.h"

/* Some tests that have yet to hold, and their subject. */
struct goal {
    const struct test *test; /* This and the tests after it are left. It is NULL if none is. */
    struct instruction *instruction;
    const struct operand *operand; /* If this is NULL, the subject is the instruction. */
    size_t position;               /* The tests before have taken this many operands. */
    struct swap swap;              /* These operands are being tried in reverse order. */
    const struct goal *next;
    bool is_alternative; /* The next goal goes on from the operand that this one comes to. */
};

/* A failure may leave bindings behind, which the latest choice undoes. */
bool solve(struct unifier *unifier, const struct goal *goal);

static inline bool take_step(struct unifier *unifier) {
    if (unifier->steps_left == 0)
        return false;
    unifier->steps_left--;
    return true;
}

static inline bool is_bound(const struct unifier *unifier, size_t variable) {
    return lexemes_count(unifier->bindings[variable].value) > 0;
}

static inline void bind_variable(struct unifier *unifier, size_t variable, struct binding binding) {
    assert(!is_bound(unifier, variable) && lexemes_count(binding.value) > 0);
    unifier->bindings[variable] = binding;
    unifier->bound[unifier->bound_count++] = variable;
}

/* Undoes all but the first `count` bindings. Returns false, so that a failure can return it. */
static inline bool unbind(struct unifier *unifier, size_t count) {
    while (unifier->bound_count > count)
        unifier->bindings[unifier->bound[--unifier->bound_count]] = (struct binding){0};
    return false;
}

static inline bool attempt(struct unifier *unifier, const struct goal *goal) {
    size_t count = unifier->bound_count;
    return solve(unifier, goal) || unbind(unifier, count);
}

/* Parses an instruction that a test must look into, and remembers it if that fails. */
bool parse_for(struct unifier *unifier, struct instruction *instruction);

/* Solves a TEST_INSTRUCTION for one that is known to have its opcode, and then the rest. */
bool match_after_opcode(struct unifier *unifier, const struct test *test,
                        struct instruction *instruction, const struct goal *rest);

/* Whether the parts of `test` hold for a subject, with nothing after them. No binding is left. */
bool holds_alone(struct unifier *unifier, const struct test *test, struct goal subject);

/* These solve a TEST_WITHIN and a TEST_FREE, and then the rest. They are in around.c. */
bool match_within(struct unifier *unifier, const struct test *test, const struct goal *rest);
bool match_free(struct unifier *unifier, const struct test *test, const struct goal *rest);

/* Decides a test that has no parts. This and the next are in leaves.c. */
bool leaf_holds(struct unifier *unifier, const struct test *test, const struct goal *subject);

/* Whether the operand is the result that `variable` stands for, of a step that may be bound. */
bool is_result_of_step(struct unifier *unifier, const struct variable *variable,
                       const struct operand *operand);

#endif
