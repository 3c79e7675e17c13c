#include "llgrep/query/inst/tree.h"

void test_need(struct test *test, struct str word, bool escapable, size_t rarity) {
    if (literals_offer(&test->needs.literals, word)) {
        test->needs.escapable = escapable;
        test->needs.rarity = rarity + word.len;
    }
}

/* The rarest word that one alternative needs. Its count is 0 if it needs none. */
static struct needed_word rarest_word(const struct word_search *search, const struct test *test) {
    needed_word_vec words = {0};
    /* The steps that an alternative uses are left out, so that no step is visited twice. */
    tree_needed_words(&(struct word_search){&words, search->variables, NULL, search->arena}, test);
    struct needed_word rarest = {0};
    for (size_t i = 0; i < words.len; i++)
        if (i == 0 || words.items[i].rarity > rarest.rarity)
            rarest = words.items[i];
    free(words.items);
    return rarest;
}

/* Alternatives need one word of any of them. */
static void add_choice_of_words(const struct word_search *search, const struct test *choice) {
    struct needed_word any = {.rarity = SIZE_MAX};
    literal_vec literals = {0};
    const struct test *part = choice->parts;
    for (; part; part = part->next) {
        struct needed_word word = rarest_word(search, part);
        if (!literals_add_to(&literals, &word.literals))
            break;
        any.escapable |= word.escapable;
        any.rarity = MIN(any.rarity, word.rarity);
    }
    if (!part) {
        any.literals = literals_copy(search->arena, &literals);
        VEC_PUSH(search->words, any);
    }
    free(literals.items);
}

void tree_needed_words(const struct word_search *search, const struct test *test) {
    if (test->kind == TEST_STEP || test->kind == TEST_FREE)
        test = search->seen ? search->variables->items[test->variable].step : NULL;
    if (!test || test->kind == TEST_NOT)
        return;
    if (test->kind == TEST_INSTRUCTION && search->seen) {
        if (search->seen[test->variable])
            return;
        search->seen[test->variable] = true;
    }
    if (test->needs.literals.count > 0)
        VEC_PUSH(search->words, test->needs);
    if ((test->kind == TEST_EITHER || test->kind == TEST_OPCODE) && test->parts &&
        test->parts->next) {
        add_choice_of_words(search, test);
        return;
    }
    for (const struct test *part = test->parts; part; part = part->next)
        tree_needed_words(search, part);
}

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

/* Whether `test` has a variable that also stands outside `text`, or that leads to a step. A pick,
 * and a NOT that waits, also need the whole of a match. */
static bool reaches_out(const struct test *test, struct str text, const variable_vec *variables) {
    if (has_variable(test)) {
        const struct variable *variable = &variables->items[test->variable];
        return variable->step || variable->first_mention < text.ptr ||
               variable->last_mention >= text.ptr + text.len;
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
