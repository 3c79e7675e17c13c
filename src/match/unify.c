/* A choice that is made early, such as the order of two operands, can turn out wrong much later. So
 * a function that has a choice is given the goal that remains after its own test, and succeeds only
 * if that does too. It tries each possibility with `attempt`, which undoes a failure's bindings. */
#include "llgrep/match/unify.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/match/condition.h"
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
    bool is_alternative; /* The next goal goes on from the operand that this one comes to. */
};

struct waiting {
    const struct test *negation;
    const struct goal *subject;
    const struct waiting *next;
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
    parts.is_alternative = false;
    return solve(unifier, &parts);
}

static bool parse(struct unifier *unifier, struct instruction *instruction) {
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

/* The instruction is known to have the opcode. */
static bool match_after_opcode(struct unifier *unifier, const struct test *test,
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
    if (!parse(unifier, rest->instruction))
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

/* Whether the parts of `test` hold for a subject, with nothing after them. No binding is left. */
static bool holds_alone(struct unifier *unifier, const struct test *test, struct goal subject) {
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

static bool match_within(struct unifier *unifier, const struct test *test,
                         const struct goal *rest) {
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
static bool match_free(struct unifier *unifier, const struct test *test, const struct goal *rest) {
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

/* Every part that can be picked is a match, so this reports one and then asks for the next. A
 * predicate is picked only as it is written, since an edit of its mirror image would be wrong. */
static bool match_pick(struct unifier *unifier, const struct test *test, const struct goal *rest) {
    struct pick pick = pick_of(unifier, test->picked, rest);
    if (lexemes_count(pick.part) == 0 || pick.part.first->text.len == 0 ||
        pick.part.end[-1].text.len == 0)
        return false;
    struct str word = lexeme_spelling(test->written.first);
    if (pick.kind == PICK_WORD && rest->swap.compares && !str_equal(swapped_predicate(word), word))
        return false;
    if (solve(unifier, rest))
        unifier->take_pick(unifier, &pick);
    return false;
}

/* Constants are the same value only if they have one type, and then however they are spelled. */
static bool is_same_value(struct body *body, struct binding a, struct binding b) {
    if (a.value.first->kind == TOKEN_NAME)
        return lexemes_equal(a.value, b.value) &&
               body_same_value(body, a.value.first, b.value.first);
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
        return is_same_value(unifier->body, bound, actual);
    return scalar_of(bound.type, bound.value, &bound_number) &&
           scalars_equal(&number, &bound_number);
}

static bool writes_register(const struct instruction *instruction, const struct lexeme *wanted) {
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        if (lexeme_equal(&instruction->results.first[i], wanted))
            return true;
    return false;
}

static bool sees_type(struct unifier *unifier, struct lexemes wanted, struct lexemes actual) {
    unifier->seen = actual;
    unifier->is_seen_implied = false;
    return type_matches(wanted, actual);
}

static bool has_type(struct unifier *unifier, struct lexemes wanted, const struct goal *subject) {
    if (!subject->operand)
        return sees_type(unifier, wanted, subject->instruction->type) ||
               sees_type(unifier, wanted, type_returned(subject->instruction->type));
    struct lexemes written = subject->operand->type;
    if (sees_type(unifier, wanted, written) &&
        (lexemes_count(written) > 0 || !unifier->pattern->has_pick))
        return true;
    const struct definition *definition = unifier->body->language->has_types_at_definitions
                                              ? body_definition(unifier->body, subject->operand)
                                              : NULL;
    if (!definition)
        return type_matches(wanted, written);
    return parse(unifier, definition->instruction) &&
           sees_type(unifier, wanted, definition->instruction->type);
}

static bool has_word(struct unifier *unifier, struct lexemes wanted, const struct goal *subject) {
    const struct instruction *instruction = subject->instruction;
    struct words words = subject->operand ? subject->operand->words : instruction->words;
    struct word_source source = {.words = words, .module = unifier->module};
    bool swapped = !subject->operand && subject->swap.compares;
    for (size_t i = 0; i < words.len; i++)
        if (words.items[i].first->sigil == '#')
            source.groups = document_attribute_groups(unifier->document);
    unifier->seen = word_find(wanted, &source, swapped);
    unifier->is_seen_implied =
        unifier->seen.first && !lexeme_equal(unifier->seen.first, wanted.first);
    /* A pattern such as `_ nsw` is written as IR, and sees MLIR too. */
    for (size_t i = 0; !subject->operand && i < instruction->detail_count; i++)
        if (detail_is_spelled(wanted.first, &instruction->details[i], swapped))
            unifier->seen = instruction->details[i].value;
    return unifier->seen.first != NULL;
}

/* An alias such as `!t` is also the type that it stands for. */
static bool has_text(struct unifier *unifier, struct lexemes wanted, struct lexemes actual) {
    enum {
        MOST_ALIASES = 8 /* in a row; in broken MLIR they may form a circle */
    };
    for (size_t i = 0; i <= MOST_ALIASES && lexemes_count(actual) > 0; i++) {
        if (lexemes_are(wanted, "_") || mlir_text_matches(wanted, actual))
            return true;
        actual = mlir_aliased_type(&unifier->body->mlir, actual);
    }
    return false;
}

/* Whether the operand is the result that `variable` stands for, of a step that may be bound. */
static bool is_result_of_step(struct unifier *unifier, const struct variable *variable,
                              const struct operand *operand) {
    struct body *body = unifier->body;
    if (!body->language->has_regions)
        return true; /* There a step has one name, whose variable has been compared. */
    size_t position;
    size_t producer = mlir_producer_of(&body->mlir, operand->value.first, &position);
    struct lexemes bound = unifier->bindings[variable->step->variable].value;
    return producer != NO_INDEX && (variable->result == NO_INDEX || variable->result == position) &&
           (!bound.first || bound.first == body_at(body, producer)->all.first);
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
    case TEST_NOT:
        return is_absent(unifier, test, *subject);
    case TEST_CONDITION:
        return condition_holds(test->condition, unifier->bindings, unifier->body);
    case TEST_END:
        return are_waiting_absent(unifier);
    case TEST_KEY:
        assert(operand);
        return operand->list != LIST_PREDICATE && operand->words.len > 0 &&
               str_equal(lexeme_spelling(operand->words.items[0].first),
                         lexeme_spelling(test->written.first));
    case TEST_SPELLING:
        assert(operand);
        return detail_is_spelled(test->written.first, operand, subject->swap.compares);
    case TEST_TEXT:
        assert(operand);
        return has_text(unifier, test->written, operand->value);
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
        while (!rest.test && rest.next) {
            size_t position = rest.is_alternative ? rest.position : rest.next->position;
            rest = *rest.next;
            rest.position = position;
        }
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
