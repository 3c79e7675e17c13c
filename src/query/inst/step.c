/* Turns one instruction of a pattern into tests. It is parsed by the parser of its language, in
 * which an instruction in parentheses is one value. Each function here that returns a bool or a
 * pointer fails after setting the problem. */
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/upstream.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/mistakes.h"

static bool is_ir(const struct builder *builder) {
    return builder->language == &languages[LANGUAGE_IR];
}

static bool fail_at(const struct builder *builder, struct lexemes written, const char *message) {
    return builder_fail(builder, written.first->text.ptr, message);
}

/* Fails on an instruction of IR that parses, and yet cannot be meant. No table says which words and
 * operands the opcodes of other languages have. */
static bool check(const struct builder *builder, const struct instruction *instruction) {
    struct buf message = {0};
    const struct lexeme *fault = is_ir(builder) ? inst_find_mistake(instruction, &message) : NULL;
    if (fault)
        builder_fail(builder, fault->text.ptr, buf_string(&message));
    buf_free(&message);
    return fault == NULL;
}

static bool is_first_option(const struct inst_part *part, struct lexemes original) {
    return lexemes_equal(part->written, original);
}

static bool is_mlir_literal(const struct builder *builder, struct lexemes written) {
    struct scalar scalar;
    return builder->language->has_regions && lexemes_count(written) > 0 &&
           (scalar_of((struct lexemes){0}, written, &scalar) ||
            is_constant_variable(written.first));
}

static bool compile_has_literal(struct builder *builder, struct test *parent,
                                const struct inst_part *part) {
    struct test *some = builder_add(builder, parent, TEST_SOME, part->written);
    some->list = LIST_ATTRIBUTE;
    return builder_add_literal(builder, some, part->written);
}

/* In MLIR, a number in the place of an operand is short for `(*.constant 1)`. */
static bool compile_constant_operation(struct builder *builder, struct test *parent,
                                       const struct inst_part *part) {
    struct test *test = builder_add_instruction(builder, parent, part->written);
    struct test *name = builder_add(builder, test->parts, TEST_NAME, part->written);
    size_t offset;
    int error = pattern_compile(&name->opcode, str_of(MLIR_CONSTANT_REGEX), PATTERN_WHOLE, &offset);
    assert(error == 0);
    return compile_has_literal(builder, builder_add(builder, test, TEST_PARSED, part->written),
                               part);
}

/* value = "_" | variable | "(" instruction ")" | literal */
static bool compile_value(struct builder *builder, struct test *parent,
                          const struct inst_part *part) {
    struct lexemes written = part->written;
    const struct lexeme *first = written.first;
    if (lexemes_are(written, "_"))
        return true;
    if (lexemes_are(written, "..."))
        return is_first_option(part, part->operand->block) ||
               fail_at(builder, written, "... cannot be an alternative");
    if (lexemes_count(written) == 1 && first->sigil == '%') {
        size_t variable = builder_variable(builder, first);
        builder_add(builder, parent, TEST_VARIABLE, written)->variable = variable;
        builder_add(builder, parent, TEST_STEP, written)->variable = variable;
        return true;
    }
    if (first->punctuation == '(') {
        if (lexemes_group_length(written) != lexemes_count(written))
            return builder_fail(builder, written.end[-1].text.ptr, "expected a comma before this");
        return builder_add_step(builder, parent, lexemes_inside(written)) != NULL;
    }
    if (is_mlir_literal(builder, written))
        return compile_constant_operation(builder, parent, part);
    if (builder->language->has_regions ||
        (is_ir(builder) && !is_first_option(part, part->operand->value) &&
         !ir_is_pattern_value(written)))
        return fail_at(builder, written,
                       "expected an operand; an instruction stands in parentheses, and a type "
                       "before all the alternatives, as in i8 0|1");
    return builder_add_literal(builder, parent, written);
}

static bool compile_type(struct builder *builder, struct test *parent,
                         const struct inst_part *part) {
    if (is_ir(builder) && type_length(part->written) != lexemes_count(part->written))
        return fail_at(builder, part->written, "expected a type, as the other alternatives are");
    builder_add(builder, parent, TEST_TYPE, part->written);
    return true;
}

static bool compile_word(struct builder *builder, struct test *parent,
                         const struct inst_part *part) {
    const struct lexeme *word = part->written.first;
    if (!part->operand && lexeme_is(word, "oneuse")) {
        builder_add(builder, parent, TEST_ONE_USE, part->written);
        return true;
    }
    struct instruction alone = {.info = part->operand ? NULL : part->instruction->info,
                                .words = {&part->written, 1}};
    if (!check(builder, &alone))
        return false;
    if (builder->optional_depth > 0 && is_ir(builder) && !(alone.info && alone.info->words) &&
        word->kind != TOKEN_STRING &&
        (ir_is_pattern_value(part->written) || starts_with_type(part->written)))
        return fail_at(builder, part->written, "expected a word, as the other alternatives are");
    struct test *test = builder_add(builder, parent, TEST_WORD, part->written);
    /* No other word implies one of these, as `fast` implies `nnan`. */
    if (lexeme_is_among(word, "nsw nuw exact disjoint nneg samesign volatile atomic musttail"))
        test_need(test, word->text, false, 15);
    return true;
}

/* `align pick(_)` picks the argument of a word. */
static bool pick_argument(struct builder *builder, struct test *parent, struct lexemes word) {
    struct lexemes arguments = word_arguments(word);
    if (!marks_take_pick(&builder->marks, arguments))
        return true;
    if (marks_find(&builder->marks, MARK_NOT, word.first))
        return fail_at(builder, arguments, "what is not there cannot be picked");
    if (!builder_add_pick(builder, parent, PICK_WORD, arguments))
        return false;
    builder->pattern->picks_arguments = true;
    return true;
}

static bool is_plain_one_use(const struct builder *builder, struct lexemes word) {
    return lexemes_are(word, "oneuse") && !marks_find(&builder->marks, MARK_CHOICE, word.first);
}

/* Compiles the type and the words of `operand`, or of the instruction if that is NULL. */
static bool compile_type_and_words(struct builder *builder, struct test *parent,
                                   const struct instruction *instruction,
                                   const struct operand *operand) {
    struct words words = operand ? operand->words : instruction->words;
    struct inst_part part = {PICK_TYPE, operand ? operand->type : instruction->type, compile_type,
                             instruction, operand};
    if (!builder->language->has_regions && !builder_add_part(builder, parent, part))
        return false;
    for (size_t i = 0; i < words.len; i++) {
        if (!operand && is_plain_one_use(builder, words.items[i]))
            continue;
        part = (struct inst_part){words.items[i].first->sigil == '!' ? PICK_ATTACHMENT : PICK_WORD,
                                  words.items[i], compile_word, instruction, operand};
        if (!builder_add_part(builder, parent, part) ||
            !pick_argument(builder, parent, words.items[i]))
            return false;
    }
    return true;
}

/* An operand with its type and its words, if it has more than one of those three. */
static struct lexemes typed_operand(const struct operand *operand) {
    struct lexemes whole = operand->type;
    size_t count = lexemes_count(whole) > 0;
    for (size_t i = 0; i <= operand->words.len; i++) {
        struct lexemes part = i < operand->words.len ? operand->words.items[i] : operand->value;
        if (lexemes_count(part) > 0 && count++ == 0)
            whole = part;
        else if (lexemes_count(part) > 0)
            whole = (struct lexemes){MIN(whole.first, part.first), MAX(whole.end, part.end)};
    }
    return count > 1 ? whole : (struct lexemes){0};
}

/* operand = [ type ] { word } [ value ], with a block if it is that of a `phi` */
static bool compile_operand(struct builder *builder, struct test *parent,
                            const struct instruction *instruction, const struct operand *operand) {
    struct test *test = builder_add(builder, parent, TEST_OPERAND, operand->value);
    test->list = operand->list;
    bool is_callee = operand == instruction->operands && instruction->info &&
                     instruction->info->shape == SHAPE_CALL && operand->list == LIST_MAIN;
    struct inst_part value = {is_callee ? PICK_CALLEE : PICK_OPERAND, operand->value, compile_value,
                              instruction, operand};
    struct inst_part block = {PICK_OPERAND, operand->block, compile_value, instruction, operand};
    struct lexemes whole = typed_operand(operand);
    return (!marks_take_pick(&builder->marks, whole) ||
            builder_add_pick(builder, test, PICK_OPERAND, whole)) &&
           compile_type_and_words(builder, test, instruction, operand) &&
           builder_add_part(builder, test, value) &&
           (lexemes_count(operand->block) == 0 ||
            builder_add_part(builder, builder_add(builder, test, TEST_BLOCK, operand->block),
                             block));
}

static bool is_marked(const struct builder *builder, const struct lexeme *first) {
    return marks_find(&builder->marks, MARK_CHOICE, first) ||
           marks_find(&builder->marks, MARK_NOT, first);
}

static bool compile_literal_or_fail(struct builder *builder, struct test *parent,
                                    const struct inst_part *part) {
    if (is_mlir_literal(builder, part->written))
        return compile_has_literal(builder, parent, part);
    builder_add(builder, parent, TEST_EITHER, part->written); /* With no part, it never holds. */
    return true;
}

/* The 1 of `arith.muli _, 1` is an operand, and that of `riscv.addi _, 1` a literal. */
static bool compile_operand_or_literal(struct builder *builder, struct test *parent,
                                       const struct instruction *instruction,
                                       const struct operand *operand) {
    struct test *either = builder_add(builder, parent, TEST_EITHER, operand->value);
    struct inst_part literal = {PICK_WORD, operand->value, compile_literal_or_fail, instruction,
                                operand};
    return compile_operand(builder, builder_add(builder, either, TEST_ALL, operand->value),
                           instruction, operand) &&
           builder_add_part(builder, builder_add(builder, either, TEST_ALL, operand->value),
                            literal);
}

static bool compile_operands(struct builder *builder, struct test *parent,
                             const struct instruction *instruction) {
    const struct operand *end = instruction->operands + instruction->operand_count;
    for (const struct operand *operand = instruction->operands; operand < end; operand++) {
        struct lexemes value = operand->value;
        bool is_bare = lexemes_count(typed_operand(operand)) == 0;
        if (lexemes_are(value, "...")) {
            /* Operands that are left off the end are free anyway. */
            if (operand + 1 < end && operand[1].list == operand->list)
                builder_add(builder, parent, TEST_RUN, value)->list = operand->list;
        } else if (lexemes_are(value, "_") && is_bare &&
                   marks_take_not(&builder->marks, value.first)) {
            /* `NOT _` says that no operand is left. */
            builder_add(builder, builder_add(builder, parent, TEST_NOT, value), TEST_OPERAND, value)
                ->list = operand->list;
        } else if (is_mlir_literal(builder, value) &&
                   !marks_find(&builder->marks, MARK_NOT, value.first)) {
            if (!compile_operand_or_literal(builder, parent, instruction, operand))
                return false;
        } else if (!compile_operand(builder, parent, instruction, operand)) {
            return false;
        }
    }
    return true;
}

/* The variable that `value` is, if that is the name of an earlier step. Otherwise NO_INDEX. */
static size_t step_named(const struct builder *builder, struct lexemes value) {
    const variable_vec *variables = &builder->pattern->variables;
    if (lexemes_count(value) != 1 || is_marked(builder, value.first))
        return NO_INDEX;
    for (size_t i = 0; i < variables->len; i++)
        if (variables->items[i].name && variables->items[i].step &&
            str_equal(variables->items[i].name->text, value.first->text))
            return i;
    return NO_INDEX;
}

/* In `add %s, %t`, `%t` is bound before the step `%s` is followed. If that step uses `%t` too, a
 * wrong order of its operands then fails at once, and not after all that lies below it. */
static void bind_steps_ahead(struct builder *builder, struct test *parent,
                             const struct instruction *instruction) {
    size_t count = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        struct lexemes value = instruction->operands[i].value;
        if (lexemes_are(value, "...") || is_mlir_literal(builder, value))
            break;
        if (step_named(builder, value) != NO_INDEX)
            count = i + 1;
    }
    if (count < 2)
        return;
    struct test *ahead = builder_add(builder, parent, TEST_AHEAD, instruction->all);
    for (const struct operand *operand = instruction->operands; count-- > 0; operand++) {
        struct test *test = builder_add(builder, ahead, TEST_OPERAND, operand->value);
        test->list = operand->list;
        size_t variable = step_named(builder, operand->value);
        if (variable != NO_INDEX)
            builder_add(builder, test, TEST_VARIABLE, operand->value)->variable = variable;
    }
}

/* Compiles all that follows the opcode. `instruction` has its head. */
static bool compile_rest(struct builder *builder, struct test *test, struct instruction instruction,
                         bool may_be_call) {
    builder->language->parse(&builder->parser, &instruction);
    if (builder->parser.error)
        return builder_fail(builder, builder->parser.error_place, builder->parser.error);
    if (!check(builder, &instruction))
        return false;
    bool has_words = false;
    for (size_t i = 0; i < instruction.words.len; i++) {
        struct lexemes word = instruction.words.items[i];
        if (!is_plain_one_use(builder, word))
            has_words = true;
        else if (marks_take_not(&builder->marks, word.first))
            builder_add(builder, builder_add(builder, test, TEST_NOT, word), TEST_ONE_USE, word);
        else
            builder_add(builder, test, TEST_ONE_USE, word);
    }
    builder->pattern->asks_for_attributes |= has_words && may_be_call;
    if (!has_words && instruction.operand_count == 0 && instruction.detail_count == 0 &&
        lexemes_count(instruction.type) == 0)
        return true;

    struct test *parsed = builder_add(builder, test, TEST_PARSED, instruction.all);
    parsed->keeps_order = builder->language->has_regions && instruction.operand_count == 0;
    if (!compile_type_and_words(builder, parsed, &instruction, NULL))
        return false;
    for (size_t i = 0; i < instruction.detail_count; i++)
        if (!builder_add_detail(builder, parsed, &instruction.details[i]))
            return false;
    bind_steps_ahead(builder, parsed, &instruction);
    return compile_operands(builder, parsed, &instruction);
}

/* The opcodes that `opcode` and its alternatives are. */
struct opcode_choice {
    const struct lexemes *options;
    size_t count;
};

static const struct opcode *info_of(const struct builder *builder, struct lexemes option) {
    return is_ir(builder) ? opcode_or_header_named(option.first->text) : NULL;
}

/* An opcode that is written like `info`, and may have the words and operands of any option. */
static const struct opcode *widened(struct builder *builder, const struct opcode *info,
                                    struct opcode_choice choice) {
    if (!info || choice.count == 1)
        return info;
    struct arena *arena = &builder->pattern->arena;
    struct opcode *wide = arena_copy(arena, info, 1, sizeof *wide);
    struct buf words = {0};
    bool takes_any = false;
    for (size_t i = 0; i < choice.count; i++) {
        const struct opcode *other = info_of(builder, choice.options[i]);
        wide->most_operands = MAX(wide->most_operands, other ? other->most_operands : ANY_NUMBER);
        takes_any |= !other || !other->words;
        if (!takes_any && other->words[0] != '\0')
            buf_printf(&words, "%s%s", words.len > 0 ? " " : "", other->words);
    }
    wide->words = takes_any ? NULL : arena_copy(arena, buf_string(&words), words.len + 1, 1);
    buf_free(&words);
    return wide;
}

static bool are_written_alike(const struct opcode *a, const struct opcode *b) {
    if (!a || !b)
        return a == b;
    return a->shape == b->shape &&
           !((a->traits ^ b->traits) & (OPCODE_HAS_CASES | OPCODE_IS_HEADER)) &&
           (a->shape == SHAPE_ONE_TYPE || a->shape == SHAPE_CALL || a == b ||
            (a->shape == SHAPE_CAST && strcmp(a->name, "va_arg") != 0 &&
             strcmp(b->name, "va_arg") != 0));
}

static bool add_opcodes(struct builder *builder, struct test *opcode, struct opcode_choice choice) {
    unsigned possible = 0;
    for (size_t i = 0; i < choice.count; i++) {
        const struct lexeme *word = choice.options[i].first;
        if (lexemes_count(choice.options[i]) != 1 || word->kind == TOKEN_NAME)
            return fail_at(builder, choice.options[i], "expected an opcode; _ stands for any");
        if (!builder_add_opcode(builder, opcode, builder_typed(builder, lexeme_spelling(word)),
                                &possible))
            return false;
    }
    if (builder->optional_depth == 0)
        builder->pattern->languages &= possible;
    builder->is_after_in = false;
    return true;
}

/* `load|store _, _` is read once as a `load` and once as a `store`. */
static bool compile_each_form(struct builder *builder, struct test *test,
                              struct instruction instruction, struct opcode_choice choice) {
    struct test *either = builder_add(builder, test, TEST_EITHER, instruction.all);
    for (size_t i = 0; i < choice.count; i++) {
        struct test *form = builder_add(builder, either, TEST_ALL, instruction.all);
        struct test *opcode = builder_add(builder, form, TEST_OPCODE, choice.options[i]);
        unsigned possible = 0;
        instruction.info = widened(builder, info_of(builder, choice.options[i]), choice);
        if (!builder_add_opcode(builder, opcode,
                                builder_typed(builder, choice.options[i].first->text), &possible) ||
            !builder_has_room(builder, instruction.all) ||
            !compile_rest(builder, form, instruction, opcode->may_be_call))
            return false;
    }
    return true;
}

/* The opcode of `NOT load` is any other, and so is the form of the rest. */
static bool compile_other_opcodes(struct builder *builder, struct test *test,
                                  struct opcode_choice choice) {
    struct test *negation = builder_add(builder, test, TEST_NOT, choice.options[0]);
    builder->pattern->sees_instructions = test->parts->may_be_call = true;
    builder->optional_depth++;
    bool compiled = add_opcodes(
        builder, builder_add(builder, negation, TEST_OPCODE, choice.options[0]), choice);
    builder->optional_depth--;
    return compiled;
}

static bool compile_opcode_and_rest(struct builder *builder, struct test *test,
                                    struct instruction instruction) {
    struct lexemes written = lexemes_one(instruction.opcode);
    struct inst_mark *mark = marks_find(&builder->marks, MARK_CHOICE, instruction.opcode);
    struct opcode_choice choice = {mark ? mark->options : &written, mark ? mark->option_count : 1};
    if (mark)
        mark->is_used = true;
    bool is_negated = marks_take_not(&builder->marks, instruction.opcode);
    if (!(is_negated ? compile_other_opcodes(builder, test, choice)
                     : add_opcodes(builder, test->parts, choice)) ||
        (marks_take_pick(&builder->marks, written) &&
         !builder_add_pick(builder, test, PICK_OPCODE, written)))
        return false;
    const struct opcode *info = is_negated ? NULL : info_of(builder, written);
    for (size_t i = 0; i < choice.count && !is_negated; i++) {
        const struct opcode *other = info_of(builder, choice.options[i]);
        if (other && other->traits & OPCODE_IS_HEADER &&
            (builder->steps.len > 1 || test != builder->pattern->steps.parts))
            return fail_at(builder, choice.options[i],
                           "declare and define stand alone; for what a function has, write "
                           "func(inst:A inst:B)");
    }
    for (size_t i = 1; i < choice.count && !is_negated; i++)
        if (!are_written_alike(info, info_of(builder, choice.options[i])) &&
            lexemes_count(instruction.all) > 1)
            return compile_each_form(builder, test, instruction, choice);
    instruction.info = widened(builder, info, choice);
    return compile_rest(builder, test, instruction, test->parts->may_be_call);
}

void builder_bind_result(struct builder *builder, struct test *instruction, size_t variable) {
    struct lexemes written = lexemes_one(builder->pattern->variables.items[variable].name);
    struct test *result = builder_add(builder, instruction, TEST_RESULT, written);
    builder_add(builder, result, TEST_VARIABLE, written)->variable = variable;
}

/* A step before the last is reached through its name, which is bound by then. Any other
 * instruction binds its name itself. In MLIR, each name of `%a, %b = ` is one result. */
static bool compile_results(struct builder *builder, struct test *test,
                            const struct instruction *instruction) {
    const struct lexeme *first = instruction_result(instruction);
    if (first && first->sigil != '%') {
        builder_add(builder, test, TEST_REGISTER, lexemes_one(first));
        return true;
    }
    bool binds = true;
    for (size_t i = 0; i + 1 < builder->steps.len; i++)
        binds &= builder->steps.items[i].first != test->written.first;
    struct lexemes rest = instruction->results;
    size_t position = 0;
    for (struct lexemes item; first && lexemes_take_item(&rest, &item);) {
        const struct lexeme *name = position == 0 ? first : lexemes_peek(item, 0);
        if (name->sigil != '%')
            return builder_fail(builder, item.first->text.ptr, "expected the name of a result");
        size_t index = builder_variable(builder, name);
        struct variable *variable = &builder->pattern->variables.items[index];
        if (variable->step)
            return builder_fail(builder, name->text.ptr, "an earlier step has this name");
        variable->step = test;
        if (binds && position == 0)
            builder_bind_result(builder, test, index);
        if (!builder->language->has_regions)
            break;
        if (position > 0 || lexemes_count(rest) > 0)
            variable->result = position;
        struct str digits = lexemes_peek(item, 2)->text;
        size_t count;
        position += str_take_number(&digits, &count) ? MAX(count, 1) : 1;
    }
    return true;
}

/* Removes all before the next `IN` of MLIR from `run`, and returns it. */
static struct lexemes take_until_in(const struct builder *builder, struct lexemes *run) {
    if (!builder->language->has_regions)
        return lexemes_take(run, lexemes_count(*run));
    struct lexemes rest = *run;
    while (rest.first < rest.end && !lexeme_is(rest.first, "IN"))
        lexemes_take(&rest, MAX(lexemes_group_length(rest), 1));
    return lexemes_take(run, lexemes_count(*run) - lexemes_count(rest));
}

static bool compile_parenthesised(struct builder *builder, struct test *parent,
                                  const struct inst_part *part) {
    bool is_group = part->written.first->punctuation == '(';
    return builder_add_step(builder, parent,
                            is_group ? lexemes_inside(part->written) : part->written) != NULL;
}

/* surroundings = { [ "NOT" ] "IN" ( opcode | "(" instruction ")" ) }
 * Each `IN` is about the operation before it, and each `NOT IN` about the first. */
static bool compile_surroundings(struct builder *builder, struct test *test, struct lexemes rest) {
    for (struct test *inner = test; lexemes_count(rest) > 0;) {
        struct lexemes sign = lexemes_take(&rest, 1);
        struct lexemes around = take_until_in(builder, &rest);
        bool is_group = lexemes_peek(around, 0)->punctuation == '(';
        if (lexemes_count(around) != (is_group ? lexemes_group_length(around) : 1))
            return fail_at(builder, lexemes_count(around) > 0 ? around : sign,
                           "after IN comes the name of an operation, or a pattern in parentheses");
        if (marks_find(&builder->marks, MARK_NOT, around.first))
            return fail_at(builder, around, "NOT stands before IN");
        bool is_negated = marks_take_not(&builder->marks, sign.first);
        struct test *within =
            builder_add(builder, is_negated ? builder_add(builder, test, TEST_NOT, sign) : inner,
                        TEST_WITHIN, (struct lexemes){sign.first, rest.end});
        within->memo = builder->pattern->memo_count++;
        builder->is_after_in = !is_group;
        builder->optional_depth += is_negated;
        bool compiled = is_group
                            ? builder_add_part(builder, within,
                                               (struct inst_part){PICK_WORD, around,
                                                                  .compile = compile_parenthesised})
                            : builder_add_step(builder, within, around) != NULL;
        builder->optional_depth -= is_negated;
        if (!compiled)
            return false;
        if (is_group && marks_find(&builder->marks, MARK_PICK, around.first))
            return fail_at(builder, around, "pick goes around the name of the operation here");
        inner = is_negated ? inner : within;
    }
    return true;
}

/* instruction = [ results "=" ] opcode { word } [ type ] [ operands ] surroundings */
struct test *builder_add_step(struct builder *builder, struct test *parent, struct lexemes run) {
    struct instruction instruction;
    struct lexemes rest = run;
    struct lexemes own = take_until_in(builder, &rest);
    if (!builder->language->parse_head(&instruction, own)) {
        /* An empty run is the inside of parentheses, so a lexeme lies at its start too. */
        fail_at(builder, run, "expected an opcode; _ stands for any");
        return NULL;
    }
    instruction.all = own;
    struct test *test = builder_add_instruction(builder, parent, run);
    return compile_results(builder, test, &instruction) &&
                   compile_opcode_and_rest(builder, test, instruction) &&
                   compile_surroundings(builder, test, rest)
               ? test
               : NULL;
}
