/* Compiles one instruction of a pattern: its results, its opcode or opcodes, and the operations
 * that it must stand in. operands.c does the rest. A function here that returns false or NULL has
 * set the problem. */
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/query/inst/builder.h"

/* The alternatives in the place of an opcode. A lone opcode is a choice of one. */
struct opcode_choice {
    const struct lexemes *options;
    size_t count;
};

static const struct opcode *info_of(const struct builder *builder, struct lexemes option) {
    return builder_is_in(builder, LANGUAGE_IR) ? opcode_or_header_named(option.first->text) : NULL;
}

/* Makes an opcode that is parsed like `info`, but allows the words and the number of operands of
 * any of the alternatives. */
static const struct opcode *merge_opcodes(struct builder *builder, const struct opcode *info,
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

/* Whether one parse of the operands serves both opcodes. */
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
        if (lexemes_count(choice.options[i]) != 1 || word->kind == TOKEN_NAME ||
            word->kind == TOKEN_LABEL)
            return builder_fail_at(builder, choice.options[i],
                                   "expected an opcode; _ stands for any");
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
        instruction.info = merge_opcodes(builder, info_of(builder, choice.options[i]), choice);
        if (!builder_add_opcode(builder, opcode,
                                builder_typed(builder, choice.options[i].first->text), &possible) ||
            !builder_has_room(builder, instruction.all) ||
            !builder_add_rest(builder, form, instruction, opcode->may_be_call))
            return false;
    }
    return true;
}

/* `NOT load` matches any other opcode. */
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
            return builder_fail_at(builder, choice.options[i],
                                   "declare and define stand alone; for what a function has, write "
                                   "func(inst:A inst:B)");
    }
    for (size_t i = 1; i < choice.count && !is_negated; i++)
        if (!are_written_alike(info, info_of(builder, choice.options[i])) &&
            lexemes_count(instruction.all) > 1)
            return compile_each_form(builder, test, instruction, choice);
    instruction.info = merge_opcodes(builder, info, choice);
    return builder_add_rest(builder, test, instruction, test->parts->may_be_call);
}

/* Gives the names before `=` their step. A step before the last is reached through its name, which
 * has a value by then; any other instruction must bind its name itself. In MLIR, each name of `%a,
 * %b =` is one result. */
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
            return builder_fail_at(builder, item, "expected the name of a result");
        size_t index = builder_variable(builder, name);
        struct variable *variable = &builder->pattern->variables.items[index];
        if (variable->step)
            return builder_fail(builder, name->text.ptr, "an earlier step has this name");
        variable->step = test;
        if (binds && position == 0)
            builder_bind_result(builder, test, index);
        if (!builder_is_in(builder, LANGUAGE_MLIR))
            break;
        if (position > 0 || lexemes_count(rest) > 0)
            variable->result = position;
        struct str digits = lexemes_peek(item, 2)->text;
        size_t count;
        position += str_take_number(&digits, &count) ? MAX(count, 1) : 1;
    }
    return true;
}

/* Removes all that comes before the next `IN` from `run`, and returns it. Only MLIR has `IN`. */
static struct lexemes take_until_in(const struct builder *builder, struct lexemes *run) {
    if (!builder_is_in(builder, LANGUAGE_MLIR))
        return lexemes_take(run, lexemes_count(*run));
    struct lexemes rest = *run;
    while (rest.first < rest.end && !lexeme_is(rest.first, "IN"))
        lexemes_take_group(&rest);
    return lexemes_take(run, lexemes_count(*run) - lexemes_count(rest));
}

static bool compile_parenthesised(struct builder *builder, struct test *parent,
                                  const struct inst_part *part) {
    bool is_group = part->written.first->punctuation == '(';
    return builder_add_step(builder, parent,
                            is_group ? lexemes_inside(part->written) : part->written) != NULL;
}

/* surroundings = { [ "NOT" ] "IN" ( opcode | "(" instruction ")" ) }
 * `a IN b IN c` asks for a `c` around the `b`. `NOT IN` always applies to the `a`. */
static bool compile_surroundings(struct builder *builder, struct test *test, struct lexemes rest) {
    for (struct test *inner = test; lexemes_count(rest) > 0;) {
        struct lexemes sign = lexemes_take(&rest, 1);
        struct lexemes around = take_until_in(builder, &rest);
        bool is_group = lexemes_peek(around, 0)->punctuation == '(';
        if (lexemes_count(around) != (is_group ? lexemes_group_length(around) : 1))
            return builder_fail_at(
                builder, lexemes_count(around) > 0 ? around : sign,
                "after IN comes the name of an operation, or a pattern in parentheses");
        if (marks_find(&builder->marks, MARK_NOT, around.first))
            return builder_fail_at(builder, around, "NOT stands before IN");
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
            return builder_fail_at(builder, around,
                                   "pick goes around the name of the operation here");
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
        builder_fail_at(builder, run, "expected an opcode; _ stands for any");
        return NULL;
    }
    instruction.all = own;
    struct test *test = builder_add_instruction(builder, parent, run);
    bool compiled = compile_results(builder, test, &instruction) &&
                    compile_opcode_and_rest(builder, test, instruction) &&
                    compile_surroundings(builder, test, rest);
    return compiled ? test : NULL;
}
