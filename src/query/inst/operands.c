/* Compiles what follows the opcode of an instruction: its words, its type and its operands. The
 * parser of the pattern's language takes these apart, and reads a nested instruction in parentheses
 * as one value. A function here that returns false has set the problem. */
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/upstream.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/mistakes.h"
#include "llgrep/query/inst/needs.h"

/* Fails on an instruction of IR that parses but can never match. Other languages have no table of
 * their opcodes' words and operands, so they are not checked. */
static bool check_for_mistakes(const struct builder *builder,
                               const struct instruction *instruction) {
    struct buf message = {0};
    const struct lexeme *fault =
        builder_is_in(builder, LANGUAGE_IR) ? inst_find_mistake(instruction, &message) : NULL;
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
    return builder_is_in(builder, LANGUAGE_MLIR) && lexemes_count(written) > 0 &&
           (scalar_of((struct lexemes){0}, written, &scalar) ||
            is_constant_variable(written.first));
}

/* In MLIR, a number in the place of an operand is short for `(*.constant 1)`. */
static bool compile_constant_operation(struct builder *builder, struct test *parent,
                                       const struct inst_part *part) {
    struct test *test = builder_add_instruction(builder, parent, part->written);
    struct test *name = builder_add(builder, test->parts, TEST_NAME, part->written);
    size_t offset;
    int error = pattern_compile(&name->opcode, str_of(MLIR_CONSTANT_REGEX), PATTERN_WHOLE, &offset);
    assert(error == 0);
    return builder_add_literal_detail(builder,
                                      builder_add(builder, test, TEST_PARSED, part->written),
                                      (struct words){0}, part->written);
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
               builder_fail_at(builder, written, "... cannot be an alternative");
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
    if (builder_is_in(builder, LANGUAGE_MLIR) ||
        (builder_is_in(builder, LANGUAGE_IR) && !is_first_option(part, part->operand->value) &&
         !ir_is_pattern_value(written)))
        return builder_fail_at(
            builder, written,
            "expected an operand; an instruction stands in parentheses, and a type "
            "before all the alternatives, as in i8 0|1");
    return builder_add_literal(builder, parent, written);
}

static bool compile_type(struct builder *builder, struct test *parent,
                         const struct inst_part *part) {
    if (builder_is_in(builder, LANGUAGE_IR) &&
        type_length(part->written) != lexemes_count(part->written))
        return builder_fail_at(builder, part->written,
                               "expected a type, as the other alternatives are");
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
    if (!check_for_mistakes(builder, &alone))
        return false;
    if (builder->optional_depth > 0 && builder_is_in(builder, LANGUAGE_IR) &&
        !(alone.info && alone.info->words) && word->kind != TOKEN_STRING &&
        (ir_is_pattern_value(part->written) || starts_with_type(part->written)))
        return builder_fail_at(builder, part->written,
                               "expected a word, as the other alternatives are");
    struct test *test = builder_add(builder, parent, TEST_WORD, part->written);
    /* `fast` implies `nnan`, but no word implies one of these. So the file must have it. */
    if (lexeme_is_among(word, "nsw nuw exact disjoint nneg samesign volatile atomic musttail"))
        test_need(test, word->text, false, RARITY_FLAG);
    return true;
}

/* `align pick(_)` picks the argument of a word. */
static bool pick_argument(struct builder *builder, struct test *parent, struct lexemes word) {
    struct lexemes arguments = word_arguments(word);
    if (!marks_take_pick(&builder->marks, arguments))
        return true;
    if (marks_find(&builder->marks, MARK_NOT, word.first))
        return builder_fail_at(builder, arguments, "what is not there cannot be picked");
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
    if (!builder_is_in(builder, LANGUAGE_MLIR) && !builder_add_part(builder, parent, part))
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

/* The lexemes of a whole operand, such as `i32 noundef %x`. The result is empty unless the operand
 * has more than one piece among its type, its words and its value. */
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

/* operand = [ type ] { word } [ value ]
 * The operand of a `phi` may also have a block. */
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

static bool compile_as_literal(struct builder *builder, struct test *parent,
                               const struct inst_part *part) {
    if (is_mlir_literal(builder, part->written))
        return builder_add_literal_detail(builder, parent, (struct words){0}, part->written);
    /* An alternative that is not a literal cannot match here, and an empty TEST_EITHER never
     * holds. */
    builder_add(builder, parent, TEST_EITHER, part->written);
    return true;
}

/* The 1 of `arith.muli _, 1` is an operand, and that of `riscv.addi _, 1` a literal. */
static bool compile_operand_or_literal(struct builder *builder, struct test *parent,
                                       const struct instruction *instruction,
                                       const struct operand *operand) {
    struct test *either = builder_add(builder, parent, TEST_EITHER, operand->value);
    struct inst_part literal = {PICK_WORD, operand->value, compile_as_literal, instruction,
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

/* If `value` is the name of an earlier step, this returns its variable. Otherwise it returns
 * NO_INDEX. */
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

/* Binds all the operands that name steps before any of those steps is followed. In `add %s, %t`,
 * the step `%s` may use `%t` too. A wrong order of its operands then fails at once, and not after
 * everything below it has been matched. */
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

bool builder_add_rest(struct builder *builder, struct test *test, struct instruction instruction,
                      bool may_be_call) {
    builder->language->parse(&builder->parser, &instruction);
    if (builder->parser.error)
        return builder_fail(builder, builder->parser.error_place, builder->parser.error);
    if (!check_for_mistakes(builder, &instruction))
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
    parsed->keeps_order = builder_is_in(builder, LANGUAGE_MLIR) && instruction.operand_count == 0;
    if (!compile_type_and_words(builder, parsed, &instruction, NULL))
        return false;
    for (size_t i = 0; i < instruction.detail_count; i++)
        if (!builder_add_detail(builder, parsed, &instruction.details[i]))
            return false;
    bind_steps_ahead(builder, parsed, &instruction);
    return compile_operands(builder, parsed, &instruction);
}
