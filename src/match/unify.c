/* A choice that is made early, such as the order of two operands, can turn out wrong much later. So
 * a function that has a choice is given the goal that remains after its own test, and succeeds only
 * if that does too. It tries each possibility with `attempt`, which undoes a failure's bindings. */
#include "llgrep/match/unify.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/match/inst_parts.h"

enum {
    MOST_STEPS = 1000000 /* for one root */
};

/* Some tests that have yet to hold, and their subject. */
struct goal {
    const struct test *test; /* This and the tests after it are left. It is NULL if none is. */
    struct instruction *instruction;
    const struct operand *operand; /* If this is NULL, the subject is the instruction. */
    size_t position;               /* The tests before have taken this many operands. */
    struct swap swap;              /* These operands are being tried in reverse order. */
    const struct goal *next;
};

static bool solve(struct unifier *unifier, const struct goal *goal);

static bool take_step(struct unifier *unifier) {
    if (unifier->steps_left == 0)
        return false;
    unifier->steps_left--;
    return true;
}

static bool is_bound(const struct unifier *unifier, size_t variable) {
    return lexemes_count(unifier->bindings[variable].value) > 0;
}

static void bind_variable(struct unifier *unifier, size_t variable, struct binding binding) {
    assert(!is_bound(unifier, variable) && lexemes_count(binding.value) > 0);
    unifier->bindings[variable] = binding;
    unifier->bound[unifier->bound_count++] = variable;
}

/* Undoes all but the first `count` bindings. Returns false, so that a failure can return it. */
static bool unbind(struct unifier *unifier, size_t count) {
    while (unifier->bound_count > count)
        unifier->bindings[unifier->bound[--unifier->bound_count]] = (struct binding){0};
    return false;
}

static bool attempt(struct unifier *unifier, const struct goal *goal) {
    size_t count = unifier->bound_count;
    return solve(unifier, goal) || unbind(unifier, count);
}

/* Solves the parts of `test` for `operand`, and then the rest. */
static bool match_parts(struct unifier *unifier, const struct test *test,
                        const struct operand *operand, const struct goal *rest) {
    struct goal parts = *rest;
    parts.test = test->parts;
    parts.operand = operand;
    parts.next = rest;
    return solve(unifier, &parts);
}

static bool parse(struct unifier *unifier, struct instruction *instruction) {
    if (body_parse(unifier->body, instruction))
        return true;
    if (unifier->unparsed.len == 0 || *VEC_LAST(&unifier->unparsed) != instruction)
        VEC_PUSH(&unifier->unparsed, instruction);
    return false;
}

static bool has_opcode(const struct unifier *unifier, const struct test *test,
                       const struct instruction *instruction) {
    return pattern_matches(&test->opcode, unifier->engine, instruction->opcode->text);
}

static bool match_instruction(struct unifier *unifier, const struct test *test,
                              struct instruction *instruction, const struct goal *rest) {
    if (is_bound(unifier, test->variable))
        return unifier->bindings[test->variable].value.first == instruction->all.first &&
               attempt(unifier, rest);
    /* Most instructions fail on their opcode, so that is tested before any goal is made. */
    const struct test *first = test->parts;
    if (first->kind == TEST_OPCODE) {
        if (!has_opcode(unifier, first, instruction))
            return false;
        first = first->next;
    }
    size_t count = unifier->bound_count;
    bind_variable(unifier, test->variable, (struct binding){.value = instruction->all});
    struct goal parts = {first, instruction, .swap = {NO_INDEX},
                         .next = test->is_independent ? NULL : rest};
    return (solve(unifier, &parts) && (!test->is_independent || solve(unifier, rest))) ||
           unbind(unifier, count);
}

static bool match_definitions(struct unifier *unifier, const struct test *test,
                              const struct goal *rest) {
    for (const struct definition *definition = body_definition(unifier->body, rest->operand);
         definition && take_step(unifier); definition = body_earlier(unifier->body, definition))
        if (match_instruction(unifier, test, definition->instruction, rest))
            return true;
    return false;
}

static bool match_result(struct unifier *unifier, const struct test *test,
                         const struct goal *rest) {
    body_number_values(unifier->body);
    const struct lexeme *name = instruction_result(rest->instruction);
    return name && match_parts(unifier, test, &(struct operand){.value = {name, name + 1}}, rest);
}

static bool are_alike(const struct operand *a, const struct operand *b) {
    bool alike = lexemes_equal(a->value, b->value) && lexemes_equal(a->type, b->type) &&
                 a->words.len == b->words.len;
    for (size_t i = 0; alike && i < a->words.len; i++)
        alike = lexemes_equal(a->words.items[i], b->words.items[i]);
    return alike;
}

/* Swapping the operands of `add %x, %x` would only double the work at each link of a chain. */
static bool swap_matters(const struct instruction *instruction, struct swap swap) {
    if (swap.first == NO_INDEX)
        return false;
    for (size_t i = 0; swap.compares && i < instruction->words.len; i++) {
        struct str word = instruction->words.items[i].first->text;
        if (!str_equal(swapped_predicate(word), word))
            return true;
    }
    return !are_alike(&instruction->operands[swap.first], &instruction->operands[swap.first + 1]);
}

static bool match_parsed(struct unifier *unifier, const struct test *test,
                         const struct goal *rest) {
    struct goal parts = {test->parts, rest->instruction, .swap = {NO_INDEX}, .next = rest};
    if (!parse(unifier, rest->instruction))
        return false;
    if (attempt(unifier, &parts))
        return true;
    parts.swap = unifier->body->language->swap(rest->instruction);
    return swap_matters(rest->instruction, parts.swap) && solve(unifier, &parts);
}

/* Takes the next operand of `list`. Returns NULL if that has no more. */
static const struct operand *take_operand(struct goal *goal, enum operand_list list) {
    const struct instruction *instruction = goal->instruction;
    size_t index = goal->position;
    while (index < instruction->operand_count && instruction->operands[index].list < list)
        index++;
    if (index == instruction->operand_count || instruction->operands[index].list != list)
        return NULL;
    goal->position = index + 1;
    size_t first = goal->swap.first;
    if (first != NO_INDEX && (index == first || index == first + 1))
        index = index == first ? first + 1 : first;
    return &instruction->operands[index];
}

static bool match_operand(struct unifier *unifier, const struct test *test, struct goal *rest) {
    const struct operand *operand = take_operand(rest, test->list);
    return operand && take_step(unifier) && match_parts(unifier, test, operand, rest);
}

static bool match_block(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    assert(rest->operand);
    return match_parts(unifier, test, &(struct operand){.value = rest->operand->block}, rest);
}

static bool match_run(struct unifier *unifier, const struct test *test, struct goal *rest) {
    do {
        if (attempt(unifier, rest))
            return true;
    } while (take_step(unifier) && take_operand(rest, test->list));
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

static bool takes_value(struct unifier *unifier, const struct test *test,
                        const struct operand *operand) {
    struct binding actual = {operand->type, operand->value};
    struct binding bound = unifier->bindings[test->variable];
    struct scalar number;
    struct scalar bound_number;
    if (lexemes_count(actual.value) == 0 || actual.value.first->is_unknown ||
        (test->kind == TEST_CONSTANT && !scalar_of(actual.type, actual.value, &number)))
        return false;
    if (!is_bound(unifier, test->variable)) {
        bind_variable(unifier, test->variable, actual);
        return true;
    }
    if (test->kind == TEST_VARIABLE)
        return is_same_value(bound, actual);
    return scalar_of(bound.type, bound.value, &bound_number) &&
           scalars_equal(&number, &bound_number);
}

static bool writes_register(const struct instruction *instruction, const struct lexeme *wanted) {
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        if (lexeme_equal(&instruction->results.first[i], wanted))
            return true;
    return false;
}

static bool has_type(struct unifier *unifier, struct lexemes wanted, const struct goal *subject) {
    if (!subject->operand)
        return type_matches(wanted, subject->instruction->type) ||
               type_matches(wanted, type_returned(subject->instruction->type));
    if (type_matches(wanted, subject->operand->type))
        return true;
    const struct definition *definition = unifier->body->language->has_types_at_definitions
                                              ? body_definition(unifier->body, subject->operand)
                                              : NULL;
    return definition && parse(unifier, definition->instruction) &&
           type_matches(wanted, definition->instruction->type);
}

static bool has_word(struct unifier *unifier, struct lexemes wanted, const struct goal *subject) {
    struct words words = subject->operand ? subject->operand->words : subject->instruction->words;
    struct word_source source = {.words = words, .module = unifier->module};
    for (size_t i = 0; i < words.len; i++)
        if (words.items[i].first->sigil == '#')
            source.groups = document_attribute_groups(unifier->document);
    return word_is_present(wanted, &source, !subject->operand && subject->swap.compares);
}

static bool is_number(struct str wanted, const struct operand *operand) {
    struct scalar number;
    return scalar_of(operand->type, operand->value, &number) && scalar_matches(wanted, &number);
}

/* Decides a test that has no choice to make. It is kept out of `solve`, whose frames pile up. */
__attribute__((noinline)) static bool holds(struct unifier *unifier, const struct test *test,
                                            const struct goal *subject) {
    const struct operand *operand = subject->operand;
    switch (test->kind) {
    case TEST_AHEAD:
        return solve(unifier,
                     &(struct goal){test->parts, subject->instruction, .swap = subject->swap});
    case TEST_OPCODE:
        return has_opcode(unifier, test, subject->instruction);
    case TEST_REGISTER:
        return writes_register(subject->instruction, test->written.first);
    case TEST_ONE_USE:
        return body_use_count(unifier->body, subject->instruction) == 1;
    case TEST_TYPE:
        return has_type(unifier, test->written, subject);
    case TEST_WORD:
        return has_word(unifier, test->written, subject);
    case TEST_NUMBER:
        assert(operand);
        return is_number(test->number, operand);
    case TEST_LITERAL:
        assert(operand);
        return literal_matches(unifier->pattern, unifier->engine, test->written, operand->type,
                               operand->value);
    default:
        assert(operand && (test->kind == TEST_VARIABLE || test->kind == TEST_CONSTANT));
        return takes_value(unifier, test, operand);
    }
}

/* A failure may leave bindings behind, which the latest choice undoes. */
static bool solve(struct unifier *unifier, const struct goal *goal) {
    for (struct goal rest = *goal;;) {
        while (!rest.test && rest.next)
            rest = *rest.next;
        const struct test *test = rest.test;
        if (!test)
            return true;
        rest.test = test->next;
        const struct test *step;
        switch (test->kind) {
        case TEST_INSTRUCTION:
            return match_definitions(unifier, test, &rest);
        case TEST_RESULT:
            return match_result(unifier, test, &rest);
        case TEST_PARSED:
            return match_parsed(unifier, test, &rest);
        case TEST_OPERAND:
            return match_operand(unifier, test, &rest);
        case TEST_BLOCK:
            return match_block(unifier, test, &rest);
        case TEST_RUN:
            return match_run(unifier, test, &rest);
        case TEST_STEP:
            step = unifier->pattern->variables.items[test->variable].step;
            if (step && !is_bound(unifier, step->variable))
                return match_definitions(unifier, step, &rest);
            break;
        default:
            if (!holds(unifier, test, &rest))
                return false;
        }
    }
}

struct unifier unifier_make(const struct inst_pattern *pattern, struct arena *arena) {
    return (struct unifier){
        .pattern = pattern,
        .bindings = arena_alloc(arena, pattern->variables.len, sizeof(struct binding)),
        .bound = arena_alloc(arena, pattern->variables.len, sizeof(size_t)),
    };
}

bool unify(struct unifier *unifier, struct instruction *instruction) {
    static const struct goal nothing;
    unbind(unifier, 0);
    unifier->unparsed.len = 0;
    unifier->steps_left = MOST_STEPS;
    bool matches = match_instruction(unifier, unifier->pattern->root, instruction, &nothing);
    if (!matches && unifier->steps_left == 0)
        unifier->gave_up = true;
    return matches;
}
