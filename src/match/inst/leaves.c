/* The tests that have no parts, and no choice to make. */
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/compare.h"
#include "llgrep/match/inst/condition.h"
#include "llgrep/match/inst/goal.h"
#include "llgrep/match/inst/parts.h"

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
    return parse_for(unifier, definition->instruction) &&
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

bool is_result_of_step(struct unifier *unifier, const struct variable *variable,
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

bool leaf_holds(struct unifier *unifier, const struct test *test, const struct goal *subject) {
    const struct operand *operand = subject->operand;
    switch (test->kind) {
    case TEST_CONDITION:
        return condition_holds(test->condition, unifier->bindings, unifier->body);
    case TEST_KEY:
        assert(operand);
        return operand->list != LIST_PREDICATE && operand->words.len > 0 &&
               str_equal(lexeme_spelling(operand->words.items[0].first),
                         lexeme_spelling(test->written.first));
    case TEST_PLACE:
        assert(operand);
        return mlir_place_matches(test->written, operand->block);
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
