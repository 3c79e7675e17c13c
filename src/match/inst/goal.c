/* A choice that is made early, such as the order of two operands, can turn out wrong much later. So
 * a function that has a choice is given the goal that remains after its own test, and succeeds only
 * if that does too. It tries each possibility with `attempt`, which undoes a failure's bindings. */
#include "llgrep/match/inst/goal.h"

#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/match/inst/parts.h"

struct waiting {
    const struct test *negation;
    const struct goal *subject;
    const struct waiting *next;
};

/* Solves the parts of `test` for `operand`, and then the rest. */
static bool match_parts(struct unifier *unifier, const struct test *test,
                        const struct operand *operand, const struct goal *rest) {
    struct goal parts = *rest;
    parts.test = test->parts;
    parts.operand = operand;
    parts.next = rest;
    parts.is_alternative = false;
    return solve(unifier, &parts);
}

bool parse_for(struct unifier *unifier, struct instruction *instruction) {
    if (body_parse(unifier->body, instruction))
        return true;
    unifier->doubts++;
    if (unifier->unparsed.len == 0 || *VEC_LAST(&unifier->unparsed) != instruction)
        VEC_PUSH(&unifier->unparsed, instruction);
    return false;
}

static bool has_opcode(const struct unifier *unifier, const struct test *test,
                       const struct instruction *instruction) {
    return opcode_matches(test, unifier->engine, instruction_name(instruction));
}

bool match_after_opcode(struct unifier *unifier, const struct test *test,
                        struct instruction *instruction, const struct goal *rest) {
    size_t count = unifier->bound_count;
    bind_variable(unifier, test->variable, (struct binding){.value = instruction->all});
    struct goal parts = {test->parts->next, instruction, .swap = {.first = NO_INDEX},
                         .next = test->is_independent ? NULL : rest};
    return (solve(unifier, &parts) && (!test->is_independent || solve(unifier, rest))) ||
           unbind(unifier, count);
}

static bool match_instruction(struct unifier *unifier, const struct test *test,
                              struct instruction *instruction, const struct goal *rest) {
    if (is_bound(unifier, test->variable))
        return unifier->bindings[test->variable].value.first == instruction->all.first &&
               attempt(unifier, rest);
    return has_opcode(unifier, test->parts, instruction) &&
           match_after_opcode(unifier, test, instruction, rest);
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
    if (swap.compares && instruction->detail_count > 0)
        return true;
    for (size_t i = 0; swap.compares && i < instruction->words.len; i++) {
        struct str word = instruction->words.items[i].first->text;
        if (!str_equal(swapped_predicate(word), word))
            return true;
    }
    return !are_alike(&instruction->operands[swap.first], &instruction->operands[swap.first + 1]);
}

static bool match_parsed(struct unifier *unifier, const struct test *test,
                         const struct goal *rest) {
    struct goal parts = {test->parts, rest->instruction, .swap = {.first = NO_INDEX}, .next = rest};
    if (!parse_for(unifier, rest->instruction))
        return false;
    if (attempt(unifier, &parts))
        return true;
    parts.swap = unifier->body->language->swap(rest->instruction);
    return !test->keeps_order && swap_matters(rest->instruction, parts.swap) &&
           solve(unifier, &parts);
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

static bool match_some(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    const struct instruction *instruction = rest->instruction;
    size_t count = unifier->bound_count;
    for (size_t i = 0; i < instruction->detail_count; i++) {
        const struct operand *detail = &instruction->details[i];
        struct goal parts = {test->parts, rest->instruction, detail, .swap = rest->swap};
        if (detail_is_in(test->list, detail) && solve(unifier, &parts)) {
            unifier->seen = detail->value;
            unifier->is_seen_implied = false;
            bool has_bound = unifier->bound_count > count;
            if (take_step(unifier) && solve(unifier, rest))
                return true;
            /* Another detail that passes the same tests could only fail in the same way. */
            if (!has_bound && !unifier->pattern->has_pick)
                break;
        }
        unbind(unifier, count);
    }
    return false;
}

static bool match_either(struct unifier *unifier, const struct test *test,
                         const struct goal *rest) {
    struct goal parts = *rest;
    parts.next = rest;
    parts.is_alternative = true;
    for (const struct test *option = test->parts; option && take_step(unifier);
         option = option->next) {
        parts.test = option->parts;
        if (attempt(unifier, &parts))
            return true;
    }
    return false;
}

bool holds_alone(struct unifier *unifier, const struct test *test, struct goal subject) {
    static const struct test end = {.kind = TEST_END};
    static const struct goal last = {.test = &end};
    const struct waiting *waiting = unifier->waiting;
    size_t count = unifier->bound_count;
    unifier->waiting = NULL;
    subject.test = test->parts;
    subject.next = &last;
    subject.is_alternative = false;
    bool held = solve(unifier, &subject);
    unbind(unifier, count);
    unifier->waiting = waiting;
    return held;
}

/* What cannot be parsed, or is a regex in a check, is not known to lack anything. Nor does
 * `icmp slt` lack `slt` because it can also be read as `sgt`. */
static bool is_absent(struct unifier *unifier, const struct test *negation, struct goal subject) {
    const struct operand *operand = subject.operand;
    struct lexemes tested = !operand ? (struct lexemes){0}
                            : negation->parts && negation->parts->kind == TEST_TYPE
                                ? operand->type
                                : operand->value;
    size_t doubts = unifier->doubts;
    if (lexemes_peek(tested, 0)->is_unknown || holds_alone(unifier, negation, subject))
        return false;
    if (!operand && subject.swap.compares) {
        subject.swap.compares = false;
        if (holds_alone(unifier, negation, subject))
            return false;
    }
    return unifier->doubts == doubts && unifier->steps_left > 0;
}

static bool put_off(struct unifier *unifier, const struct test *negation, const struct goal *rest) {
    struct waiting waiting = {negation, rest, unifier->waiting};
    unifier->waiting = &waiting;
    bool matches = solve(unifier, rest);
    unifier->waiting = waiting.next;
    return matches;
}

static bool are_waiting_absent(struct unifier *unifier) {
    for (const struct waiting *waiting = unifier->waiting; waiting; waiting = waiting->next)
        if (!is_absent(unifier, waiting->negation, *waiting->subject))
            return false;
    return true;
}

static struct pick pick_of(const struct unifier *unifier, enum pick_kind kind,
                           const struct goal *subject) {
    const struct operand *operand = subject->operand;
    struct pick pick = {kind, unifier->seen, subject->instruction, unifier->is_seen_implied};
    /* A parameter without a name is just its type. */
    bool is_unnamed = operand && lexemes_count(operand->value) == 0;
    if (kind == PICK_OPCODE)
        return (struct pick){kind, lexemes_one(subject->instruction->opcode), pick.instruction,
                             false};
    if (kind == PICK_OPERAND || kind == PICK_CALLEE || (kind == PICK_TYPE && is_unnamed)) {
        assert(operand);
        return (struct pick){kind == PICK_TYPE ? PICK_OPERAND : kind,
                             is_unnamed ? operand->type : operand->value, pick.instruction, false};
    }
    if (unifier->pattern->picks_arguments && !pick.is_implied)
        pick.part = word_arguments(pick.part);
    return pick;
}

static bool has_mirror_image(const struct pick *pick) {
    struct str word = pick->part.first->text;
    for (size_t i = 0; i < pick->instruction->detail_count; i++) {
        const struct operand *detail = &pick->instruction->details[i];
        if (detail->list == LIST_PREDICATE && detail->value.first == pick->part.first)
            word = detail->words.items[0].first->text;
    }
    return !str_equal(swapped_predicate(word), word);
}

/* Every part that can be picked is a match, so this reports one and then asks for the next. A
 * predicate is picked only as it is written, since an edit of its mirror image would be wrong. */
static bool match_pick(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    struct pick pick = pick_of(unifier, test->picked, rest);
    if (lexemes_count(pick.part) == 0 || pick.part.first->text.len == 0 ||
        pick.part.end[-1].text.len == 0)
        return false;
    if (pick.kind == PICK_WORD && rest->swap.compares && has_mirror_image(&pick))
        return false;
    if (solve(unifier, rest))
        unifier->take_pick(unifier, &pick);
    return false;
}

/* Decides a test that has no choice to make. It is kept out of `solve`, whose frames pile up. */
__attribute__((noinline)) static bool holds(struct unifier *unifier, const struct test *test,
                                            const struct goal *subject) {
    switch (test->kind) {
    case TEST_AHEAD:
        return solve(unifier,
                     &(struct goal){test->parts, subject->instruction, .swap = subject->swap});
    case TEST_OPCODE:
        return has_opcode(unifier, test, subject->instruction);
    case TEST_NOT:
        return is_absent(unifier, test, *subject);
    case TEST_END:
        return are_waiting_absent(unifier);
    default:
        return leaf_holds(unifier, test, subject);
    }
}

static void leave_finished_goals(struct goal *goal) {
    while (!goal->test && goal->next) {
        size_t position = goal->is_alternative ? goal->position : goal->next->position;
        *goal = *goal->next;
        goal->position = position;
    }
}

bool solve(struct unifier *unifier, const struct goal *goal) {
    for (struct goal rest = *goal;;) {
        leave_finished_goals(&rest);
        const struct test *test = rest.test;
        if (!test)
            return true;
        rest.test = test->next;
        const struct variable *variable;
        switch (test->kind) {
        case TEST_INSTRUCTION:
            return rest.operand ? match_definitions(unifier, test, &rest)
                                : match_instruction(unifier, test, rest.instruction, &rest);
        case TEST_SOME:
            return match_some(unifier, test, &rest);
        case TEST_WITHIN:
            return match_within(unifier, test, &rest);
        case TEST_EITHER:
            return match_either(unifier, test, &rest);
        case TEST_FREE:
            return match_free(unifier, test, &rest);
        case TEST_PICK:
            return match_pick(unifier, test, &rest);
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
            variable = &unifier->pattern->variables.items[test->variable];
            if (variable->step && !is_result_of_step(unifier, variable, rest.operand))
                return false;
            if (variable->step && !is_bound(unifier, variable->step->variable))
                return match_definitions(unifier, variable->step, &rest);
            break;
        default:
            if (test->kind == TEST_NOT && !test->is_independent)
                return put_off(unifier, test, &rest);
            if (!holds(unifier, test, &rest))
                return false;
        }
    }
}
