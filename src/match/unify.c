/* A choice that is made early, such as the order of two operands, can turn out wrong much later. So
 * each function is given the goals that remain after its own, and succeeds only if they all do. On
 * failure it has undone its bindings. */
#include "llgrep/match/unify.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/match/inst_parts.h"

enum {
    MOST_STEPS = 1000000 /* for one root */
};

/* Some operands of an instruction that have yet to be matched. */
struct goal {
    const struct operand_test *wanted, *wanted_end;
    const struct operand *operands;
    size_t index, end;
    size_t swapped; /* This operand and the next are tried in reverse order, or NO_INDEX. */
    const struct goal *next;
};

static bool solve(struct unifier *unifier, const struct goal *goal);

static size_t index_with_swap(const struct goal *goal) {
    if (goal->swapped == NO_INDEX)
        return goal->index;
    if (goal->index == goal->swapped)
        return goal->index + 1;
    return goal->index == goal->swapped + 1 ? goal->swapped : goal->index;
}

static bool match_operands(struct unifier *unifier, const struct inst_test *test,
                           const struct instruction *instruction, size_t swapped,
                           const struct goal *next) {
    struct goal goals[LIST_COUNT];
    const struct operand_test *wanted = test->operands;
    size_t index = 0;
    for (enum operand_list list = 0; list < LIST_COUNT; list++) {
        goals[list] = (struct goal){.wanted = wanted,
                                    .operands = instruction->operands,
                                    .index = index,
                                    .swapped = swapped,
                                    .next = list + 1 < LIST_COUNT ? &goals[list + 1] : next};
        while (wanted < test->operands + test->operand_count && wanted->list == list)
            wanted++;
        while (index < instruction->operand_count && instruction->operands[index].list == list)
            index++;
        goals[list].wanted_end = wanted;
        goals[list].end = index;
    }
    return solve(unifier, goals);
}

static bool has_words(struct unifier *unifier, struct words wanted, struct words actual,
                      bool swapped) {
    struct word_source source = {.words = actual, .module = unifier->module};
    for (size_t i = 0; wanted.len > 0 && i < actual.len; i++)
        if (actual.items[i].first->sigil == '#')
            source.groups = document_attribute_groups(unifier->document);
    return words_match(wanted, &source, swapped);
}

static bool has_result(const struct instruction *instruction, const struct lexeme *wanted) {
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        if (lexeme_equal(&instruction->results.first[i], wanted))
            return true;
    return false;
}

static bool match_instruction(struct unifier *unifier, const struct inst_test *test,
                              struct instruction *instruction, const struct goal *next) {
    if (!pattern_matches(&test->opcode, unifier->engine, instruction->opcode->text) ||
        (test->physical_result && !has_result(instruction, test->physical_result)) ||
        (test->needs_one_use && body_use_count(unifier->body, instruction) != 1))
        return false;
    unifier->matched[test->index] = instruction;
    if (test->operand_count == 0 && test->words.len == 0 && lexemes_count(test->type) == 0)
        return solve(unifier, next);
    if (!body_parse(unifier->body, instruction) ||
        !(type_matches(test->type, instruction->type) ||
          type_matches(test->type, type_returned(instruction->type))))
        return false;

    bool has_its_words = has_words(unifier, test->words, instruction->words, false);
    if (has_its_words && match_operands(unifier, test, instruction, NO_INDEX, next))
        return true;
    struct swap swap = unifier->body->language->swap(instruction);
    if (swap.first == NO_INDEX)
        return false;
    if (swap.compares)
        has_its_words = has_words(unifier, test->words, instruction->words, true);
    return has_its_words && match_operands(unifier, test, instruction, swap.first, next);
}

static bool match_definition(struct unifier *unifier, const struct inst_test *test,
                             struct lexemes value, const struct goal *next) {
    if (lexemes_count(value) != 1)
        return false;
    for (const struct definition *definition = body_definition(unifier->body, value.first);
         definition && unifier->steps_left > 0;
         definition = body_earlier(unifier->body, definition)) {
        unifier->steps_left--;
        if (match_instruction(unifier, test, definition->instruction, next))
            return true;
    }
    return false;
}

/* Constants are the same value only if they have one type, and then however they are spelled. */
static bool is_same_value(struct binding a, struct binding b) {
    if (a.value.first->kind == TOKEN_NAME)
        return lexemes_equal(a.value, b.value);
    struct scalar x;
    struct scalar y;
    return lexemes_equal(a.type, b.type) &&
           (lexemes_equal(a.value, b.value) ||
            (scalar_of(a.type, a.value, &x) && scalar_of(b.type, b.value, &y) &&
             scalars_equal(&x, &y)));
}

static bool match_variable(struct unifier *unifier, const struct value_test *test,
                           struct binding actual, const struct goal *next) {
    struct binding *bound = &unifier->bindings[test->variable];
    bool is_constant = test->kind == TEST_CONSTANT_VARIABLE;
    struct scalar number;
    struct scalar bound_number;
    if (is_constant && !scalar_of(actual.type, actual.value, &number))
        return false;
    if (lexemes_count(bound->value) > 0) {
        bool same = is_constant ? scalar_of(bound->type, bound->value, &bound_number) &&
                                      scalars_equal(&number, &bound_number)
                                : is_same_value(*bound, actual);
        return same && solve(unifier, next);
    }
    *bound = actual;
    const struct inst_test *step = unifier->pattern->variables.items[test->variable].step;
    if (step ? match_definition(unifier, step, actual.value, next) : solve(unifier, next))
        return true;
    *bound = (struct binding){0};
    return false;
}

static bool match_value(struct unifier *unifier, const struct value_test *test,
                        struct binding actual, const struct goal *next) {
    struct scalar number;
    if (test->kind != TEST_ANY && lexemes_count(actual.value) == 0)
        return false;
    switch (test->kind) {
    case TEST_ANY:
    case TEST_ANY_RUN:
        return solve(unifier, next);
    case TEST_VARIABLE:
    case TEST_CONSTANT_VARIABLE:
        return match_variable(unifier, test, actual, next);
    case TEST_NUMBER:
        return scalar_of(actual.type, actual.value, &number) &&
               scalar_matches(test->number, &number) && solve(unifier, next);
    case TEST_INSTRUCTION:
        return match_definition(unifier, test->instruction, actual.value, next);
    case TEST_LITERAL:
        return literal_matches(unifier->pattern, unifier->engine, test->written, actual.type,
                               actual.value) &&
               solve(unifier, next);
    }
    return false;
}

/* MIR writes a register's type where it is defined, and seldom where it is used. */
static bool operand_has_type(struct unifier *unifier, struct lexemes wanted,
                             const struct operand *operand) {
    if (type_matches(wanted, operand->type))
        return true;
    const struct definition *definition =
        unifier->body->language->has_types_at_definitions
            ? body_definition(unifier->body, lexemes_peek(operand->value, 0))
            : NULL;
    return definition && body_parse(unifier->body, definition->instruction) &&
           type_matches(wanted, definition->instruction->type);
}

static bool match_operand(struct unifier *unifier, const struct operand_test *test,
                          const struct operand *operand, const struct goal *next) {
    if (!operand_has_type(unifier, test->type, operand) ||
        !has_words(unifier, test->words, operand->words, false))
        return false;
    struct binding actual = {operand->type, operand->value};
    if (test->block.kind == TEST_ANY)
        return match_value(unifier, &test->value, actual, next);
    /* The block that a `phi` takes the value from is matched as one more operand. */
    const struct operand_test block_test = {.value = test->block};
    const struct operand block = {.value = operand->block};
    const struct goal block_goal = {&block_test, &block_test + 1, &block, 0, 1, NO_INDEX, next};
    return match_value(unifier, &test->value, actual, &block_goal);
}

static bool solve(struct unifier *unifier, const struct goal *goal) {
    while (goal && goal->wanted == goal->wanted_end)
        goal = goal->next;
    if (!goal)
        return true;
    if (unifier->steps_left == 0)
        return false;
    unifier->steps_left--;

    struct goal rest = *goal;
    rest.wanted++;
    if (goal->wanted->value.kind == TEST_ANY_RUN) {
        /* Operands that are left off the end are free anyway. */
        size_t last = rest.wanted == rest.wanted_end ? rest.index : rest.end;
        for (; rest.index <= last && unifier->steps_left > 0; rest.index++)
            if (solve(unifier, &rest))
                return true;
        return false;
    }
    if (goal->index == goal->end)
        return false;
    rest.index++;
    return match_operand(unifier, goal->wanted, &goal->operands[index_with_swap(goal)], &rest);
}

/* If the root has a name, that stands for the instruction's first result. */
static bool bind_root(struct unifier *unifier, const struct instruction *instruction) {
    const struct inst_pattern *pattern = unifier->pattern;
    for (size_t i = 0; i < pattern->variables.len; i++) {
        unifier->bindings[i] = (struct binding){0};
        if (pattern->variables.items[i].step != pattern->root)
            continue;
        body_number_values(unifier->body);
        struct lexemes results = instruction->results;
        while (lexemes_count(results) > 0 && results.first->kind != TOKEN_NAME)
            results.first++;
        if (lexemes_count(results) == 0)
            return false;
        unifier->bindings[i].value = lexemes_take(&results, 1);
    }
    return true;
}

bool unify(struct unifier *unifier, struct instruction *instruction) {
    unifier->steps_left = MOST_STEPS;
    bool matches = bind_root(unifier, instruction) &&
                   match_instruction(unifier, unifier->pattern->root, instruction, NULL);
    if (!matches && unifier->steps_left == 0)
        unifier->gave_up = true;
    return matches;
}
