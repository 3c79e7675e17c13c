#include "llgrep/query/inst/builder.h"

enum {
    /* Alternatives within one part multiply, so a short pattern can need many tests. */
    MOST_TESTS = 20000
};

struct str builder_typed(const struct builder *builder, struct str text) {
    size_t start = (size_t)(text.ptr - builder->text.ptr);
    assert(start <= builder->text.len && text.len <= builder->text.len - start);
    return str_slice(builder->compiler->value->text, start, start + text.len);
}

bool builder_fail(const struct builder *builder, const char *place, const char *message) {
    return compiler_fail(builder->compiler, builder_typed(builder, (struct str){place, 0}).ptr,
                         "%s", message);
}

bool builder_fail_at(const struct builder *builder, struct lexemes written, const char *message) {
    return builder_fail(builder, written.first->text.ptr, message);
}

struct test *builder_add(struct builder *builder, struct test *parent, enum test_kind kind,
                         struct lexemes written) {
    struct test **end = &parent->parts;
    while (*end)
        end = &(*end)->next;
    *end = arena_alloc(&builder->pattern->arena, 1, sizeof **end);
    (*end)->kind = kind;
    (*end)->written = written;
    builder->test_count++;
    return *end;
}

bool builder_has_room(const struct builder *builder, struct lexemes written) {
    return builder->test_count <= MOST_TESTS ||
           builder_fail_at(builder, written,
                           "this pattern has too many combinations of alternatives");
}

struct test *builder_add_instruction(struct builder *builder, struct test *parent,
                                     struct lexemes written) {
    struct test *test = builder_add(builder, parent, TEST_INSTRUCTION, written);
    test->variable = builder->pattern->variables.len;
    VEC_PUSH(&builder->pattern->variables, (struct variable){.step = test, .result = NO_INDEX});
    builder_add(builder, test, TEST_OPCODE, written);
    return test;
}

/* In MLIR, `%x`, `%x#0` and `%x#1` are three variables. */
static bool is_same_variable(const struct lexeme *a, const struct lexeme *b) {
    return lexeme_equal(a, b) && (a->name_kind != NAME_MLIR || str_equal(a->text, b->text));
}

size_t builder_variable(struct builder *builder, const struct lexeme *name) {
    variable_vec *variables = &builder->pattern->variables;
    const char *place = name->text.ptr;
    size_t i = 0;
    while (i < variables->len &&
           !(variables->items[i].name && is_same_variable(variables->items[i].name, name)))
        i++;
    if (i == variables->len)
        VEC_PUSH(variables, (struct variable){name, place, place, .result = NO_INDEX});
    struct variable *variable = &variables->items[i];
    variable->first_place = MIN(variable->first_place, place);
    variable->last_place = MAX(variable->last_place, place);
    return i;
}

void builder_bind_result(struct builder *builder, struct test *instruction, size_t variable) {
    struct lexemes written = lexemes_one(builder->pattern->variables.items[variable].name);
    struct test *result = builder_add(builder, instruction, TEST_RESULT, written);
    builder_add(builder, result, TEST_VARIABLE, written)->variable = variable;
}

bool builder_add_pick(struct builder *builder, struct test *parent, enum pick_kind picked,
                      struct lexemes written) {
    if (builder->optional_depth > 0)
        return builder_fail_at(
            builder, written,
            "every match must have the picked part, so it cannot stand under NOT "
            "or in one alternative");
    builder_add(builder, parent, TEST_PICK, written)->picked = picked;
    builder->pattern->has_pick = true;
    return true;
}

/* Finds the first `|` within a part, and gives the start of its first option in `at`. A nested
 * instruction is not entered, since it compiles its own alternatives. */
static struct inst_mark *find_choice(const struct builder *builder, const struct inst_part *part,
                                     const struct lexeme **at) {
    struct lexemes rest = part->written;
    bool is_instruction = rest.first->punctuation == '(' && part->kind != PICK_TYPE;
    for (; rest.first < rest.end; rest.first++) {
        struct inst_mark *choice = marks_find(&builder->marks, MARK_CHOICE, rest.first);
        *at = rest.first;
        if (choice && lexemes_count(choice->options[0]) <= lexemes_count(rest))
            return choice;
        if (is_instruction)
            break;
    }
    return NULL;
}

/* Compiles the part once for each combination of the alternatives in it. */
static bool add_alternatives(struct builder *builder, struct test *parent, struct inst_part part) {
    const struct lexeme *at;
    struct inst_mark *choice = find_choice(builder, &part, &at);
    if (!builder_has_room(builder, part.written))
        return false;
    if (!choice)
        return part.compile(builder, parent, &part);
    struct test *either = builder_add(builder, parent, TEST_EITHER, part.written);
    bool compiled = true;
    choice->is_used = choice->is_settled = true;
    builder->optional_depth++;
    for (size_t i = 0; i < choice->option_count && compiled; i++) {
        struct inst_part variant = part;
        variant.written =
            marks_substitute(&builder->marks, part.written, at, choice, choice->options[i]);
        compiled = add_alternatives(
            builder, builder_add(builder, either, TEST_ALL, variant.written), variant);
    }
    builder->optional_depth--;
    choice->is_settled = false;
    return compiled;
}

bool builder_add_part(struct builder *builder, struct test *parent, struct inst_part part) {
    if (lexemes_count(part.written) == 0)
        return true;
    bool is_picked = marks_take_pick(&builder->marks, part.written);
    bool is_negated = marks_take_not(&builder->marks, part.written.first);
    /* A picked operand is known before its tests run, so its TEST_PICK comes first. A picked word
     * or type is known only once a test has found it. */
    bool is_known = part.kind == PICK_OPERAND || part.kind == PICK_CALLEE;
    if (is_picked && is_negated && !is_known)
        return builder_fail_at(builder, part.written, "what is not there cannot be picked");
    if (is_picked && is_known && !builder_add_pick(builder, parent, part.kind, part.written))
        return false;
    builder->optional_depth += is_negated;
    bool compiled = add_alternatives(
        builder, is_negated ? builder_add(builder, parent, TEST_NOT, part.written) : parent, part);
    builder->optional_depth -= is_negated;
    return compiled &&
           (!is_picked || is_known || builder_add_pick(builder, parent, part.kind, part.written));
}
