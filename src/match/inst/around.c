/* The tests that look for an instruction which no operand leads to: an operation around the
 * subject, or another instruction of its function. */
#include "llgrep/match/inst/goal.h"

/* The nearest operation that matches the parts of `test`, among the one at `start` and those around
 * it; or NO_INDEX. Each operation is tried once, so the depth of nesting costs nothing. */
static size_t nearest_match(struct unifier *unifier, const struct test *test, size_t start) {
    struct body *body = unifier->body;
    size_t unknown = body->instructions.len;
    if (!unifier->memos[test->memo]) {
        unifier->memos[test->memo] = arena_alloc(&body->arena, unknown, sizeof(size_t));
        for (size_t i = 0; i < unknown; i++)
            unifier->memos[test->memo][i] = unknown;
    }
    size_t *memo = unifier->memos[test->memo];
    size_t end = start;
    while (end != NO_INDEX && memo[end] == unknown) {
        if (holds_alone(
                unifier, test,
                (struct goal){.instruction = body_at(body, end), .swap = {.first = NO_INDEX}}))
            memo[end] = end;
        else
            end = mlir_parent(&body->mlir, end);
    }
    size_t found = end == NO_INDEX ? NO_INDEX : memo[end];
    for (size_t at = start; at != end; at = mlir_parent(&body->mlir, at))
        memo[at] = found;
    return found;
}

bool match_within(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    struct body *body = unifier->body;
    size_t index = body_index_of(body, rest->instruction);
    while ((index = mlir_parent(&body->mlir, index)) != NO_INDEX && take_step(unifier)) {
        if (test->is_independent && (index = nearest_match(unifier, test, index)) == NO_INDEX)
            break;
        if (attempt(unifier, &(struct goal){test->parts, body_at(body, index),
                                            .swap = {.first = NO_INDEX}, .next = rest}))
            return true;
        if (test->is_independent)
            break;
    }
    return false;
}

/* A value that is bound, and that a step must use: itself, or through `depth` instructions. */
struct anchor {
    const struct lexeme *name;
    size_t depth;
};

static void find_anchor(const struct unifier *unifier, const struct test *test, size_t depth,
                        struct anchor *best) {
    for (const struct test *part = test->parts; part && depth < best->depth; part = part->next) {
        if (part->kind == TEST_PARSED || part->kind == TEST_OPERAND) {
            find_anchor(unifier, part, depth, best);
        } else if (part->kind == TEST_INSTRUCTION) {
            find_anchor(unifier, part, depth + 1, best);
        } else if (part->kind == TEST_VARIABLE) {
            struct lexemes value = unifier->bindings[part->variable].value;
            if (lexemes_count(value) == 1 && char_in(value.first->sigil, "%@"))
                *best = (struct anchor){value.first, depth};
        }
    }
}

static bool match_another(struct unifier *unifier, const struct test *step, size_t index,
                          const struct goal *rest) {
    if (!opcode_matches(step->parts, unifier->engine, body_name_at(unifier->body, index)))
        return false;
    struct instruction *instruction = body_at(unifier->body, index);
    for (size_t i = 0; i < unifier->bound_count; i++)
        if (!unifier->pattern->variables.items[unifier->bound[i]].name &&
            unifier->bindings[unifier->bound[i]].value.first == instruction->all.first)
            return false;
    return !instruction->is_absent && take_step(unifier) &&
           match_after_opcode(unifier, step, instruction, rest);
}

static bool match_users(struct unifier *unifier, const struct test *step, struct anchor anchor,
                        const struct goal *rest) {
    struct body *body = unifier->body;
    for (size_t at = body_first_user(body, anchor.name); at != NO_INDEX && unifier->steps_left > 0;
         at = body->users.items[at].next) {
        size_t index = body->users.items[at].instruction;
        if (anchor.depth == 0 && match_another(unifier, step, index, rest))
            return true;
        struct lexemes results = body_at(body, index)->results;
        for (; anchor.depth > 0 && results.first != results.end; results.first++)
            if (results.first->sigil == '%' && take_step(unifier) &&
                match_users(unifier, step, (struct anchor){results.first, anchor.depth - 1}, rest))
                return true;
    }
    return false;
}

/* Where it can, this tries only the users of a value that the step shares with the others. */
bool match_free(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    const struct test *step = unifier->pattern->variables.items[test->variable].step;
    if (is_bound(unifier, step->variable))
        return solve(unifier, rest);
    struct anchor anchor = {NULL, SIZE_MAX};
    find_anchor(unifier, step, 0, &anchor);
    body_number_values(unifier->body);
    if (anchor.name)
        return match_users(unifier, step, anchor, rest);
    struct range function = body_neighbours(unifier->body, rest->instruction);
    for (size_t i = function.start; i < function.end && unifier->steps_left > 0; i++)
        if (match_another(unifier, step, i, rest))
            return true;
    return false;
}
