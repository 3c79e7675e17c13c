#include "llgrep/query/inst_tree.h"

void tree_needed_words(needed_word_vec *words, const struct test *test,
                       const variable_vec *variables, bool *reached) {
    if (test->kind == TEST_STEP)
        test = variables->items[test->variable].step;
    if (!test || (test->kind == TEST_INSTRUCTION && reached[test->variable]))
        return;
    if (test->kind == TEST_INSTRUCTION)
        reached[test->variable] = true;
    if (test->needs.literals.count > 0)
        VEC_PUSH(words, test->needs);
    for (const struct test *part = test->parts; part; part = part->next)
        tree_needed_words(words, part, variables, reached);
}

/* Whether `test` has a variable that also stands outside `text`, or that leads to a step. */
static bool reaches_out(const struct test *test, struct str text, const variable_vec *variables) {
    if (test->kind == TEST_VARIABLE || test->kind == TEST_CONSTANT) {
        const struct variable *variable = &variables->items[test->variable];
        return variable->step || variable->name->text.ptr < text.ptr ||
               variable->last_mention >= text.ptr + text.len;
    }
    for (const struct test *part = test->parts; part; part = part->next)
        if (reaches_out(part, text, variables))
            return true;
    return false;
}

void tree_find_independent(const variable_vec *variables) {
    for (size_t i = 0; i < variables->len; i++) {
        struct test *step = variables->items[i].step;
        if (!variables->items[i].name)
            step->is_independent = !reaches_out(step, lexemes_text(step->written), variables);
    }
}

void tree_free(struct test *test) {
    if (test->kind == TEST_OPCODE)
        pattern_free(&test->opcode);
    for (struct test *part = test->parts; part; part = part->next)
        tree_free(part);
}
