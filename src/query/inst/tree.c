#include "llgrep/query/inst/tree.h"

static bool has_variable(const struct test *test) {
    return test->kind == TEST_VARIABLE || test->kind == TEST_CONSTANT;
}

void tree_reach(const struct test *test, const variable_vec *variables, bool *reached) {
    if (test->kind == TEST_STEP)
        test = variables->items[test->variable].step;
    if (!test || (test->kind == TEST_INSTRUCTION && reached[test->variable]))
        return;
    if (test->kind == TEST_INSTRUCTION || has_variable(test))
        reached[test->variable] = true;
    for (const struct test *part = test->parts; part; part = part->next)
        tree_reach(part, variables, reached);
}

bool tree_touches(const struct test *test, const variable_vec *variables, const bool *reached) {
    bool *own = mem_alloc(variables->len, sizeof *own);
    tree_reach(test, variables, own);
    bool touches = false;
    for (size_t i = 0; i < variables->len; i++)
        touches |= own[i] && reached[i];
    free(own);
    return touches;
}

static bool has_any_variable(const struct test *test) {
    bool has = has_variable(test);
    for (const struct test *part = test->parts; part && !has; part = part->next)
        has = has_any_variable(part);
    return has;
}

/* Whether the rest of the pattern can depend on how `test` is matched. It can if `test` has a
 * variable that also stands outside `text` or that names a step. It also can if `test` has a pick,
 * or a NOT that waits. */
static bool reaches_out(const struct test *test, struct str text, const variable_vec *variables) {
    if (has_variable(test)) {
        const struct variable *variable = &variables->items[test->variable];
        return variable->step || variable->first_place < text.ptr ||
               variable->last_place >= text.ptr + text.len;
    }
    if (test->kind == TEST_PICK || (test->kind == TEST_NOT && !test->is_independent))
        return true;
    for (const struct test *part = test->parts; part; part = part->next)
        if (reaches_out(part, text, variables))
            return true;
    return false;
}

void tree_find_independent(struct test *test, const variable_vec *variables) {
    for (struct test *part = test->parts; part; part = part->next)
        tree_find_independent(part, variables);
    if (test->kind == TEST_NOT)
        test->is_independent = !has_any_variable(test);
    else if (test->kind == TEST_INSTRUCTION || test->kind == TEST_WITHIN)
        test->is_independent = !reaches_out(test, lexemes_text(test->written), variables);
}

void tree_free(struct test *test) {
    if (test->kind == TEST_NAME)
        pattern_free(&test->opcode);
    for (struct test *part = test->parts; part; part = part->next)
        tree_free(part);
}
