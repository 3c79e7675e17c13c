/* pattern = step { ";" step } [ "WHERE" condition ]
 *
 * The last step is the root, which is the instruction that a match shows. A function here that
 * returns false has set the problem. */
#include "llgrep/query/inst/compile.h"

#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/condition.h"
#include "llgrep/query/inst/mistakes.h"
#include "llgrep/query/inst/needs.h"

static bool has_result_number(const struct lexeme *name) {
    return name && name->name_kind == NAME_MLIR && str_has_char(name->text, '#');
}

/* In MLIR, `%x#1` is a result of the step named `%x`. If the pattern has no such step, this adds
 * one that matches any operation, so that `%x#0` and `%x#1` still come from the same one. */
static void tie_numbered_results(struct builder *builder) {
    variable_vec *variables = &builder->pattern->variables;
    for (size_t i = 0; i < variables->len; i++) {
        const struct lexeme *name = variables->items[i].name;
        if (!has_result_number(name) || variables->items[i].step)
            continue;
        struct lexeme *plain = arena_copy(&builder->pattern->arena, name, 1, sizeof *plain);
        plain->text.len = str_find_char(name->text, 0, '#');
        size_t index = builder_variable(builder, plain);
        if (!variables->items[index].step) {
            struct test *any =
                builder_add_instruction(builder, &builder->pattern->steps, lexemes_one(name));
            variables->items[index].step = any;
        }
        const struct variable *base = &variables->items[index];
        variables->items[i].step = base->step;
        variables->items[i].result =
            (base->result == NO_INDEX ? 0 : base->result) + mlir_result_number(name);
    }
}

/* The last step that is not reached yet but shares a variable with one that is, or NULL. */
static struct test *next_free_step(const struct inst_pattern *pattern, const bool *reached) {
    struct test *found = NULL;
    for (struct test *step = pattern->steps.parts; step != pattern->root; step = step->next)
        if (!reached[step->variable] && tree_touches(step, &pattern->variables, reached))
            found = step;
    return found;
}

/* The index of the variable `%s` of a step that starts with `%s =`, or NO_INDEX. */
static size_t name_of_step(const variable_vec *variables, const struct test *step) {
    for (size_t i = 0; i < variables->len; i++) {
        const struct variable *variable = &variables->items[i];
        if (variable->name && variable->step == step &&
            variable->first_place == step->written.first->text.ptr)
            return i;
    }
    return NO_INDEX;
}

/* A step that the root does not use is free: it may match any instruction of the function. It must
 * share a variable with the rest of the pattern. */
static bool add_free_steps(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    const variable_vec *variables = &pattern->variables;
    bool *reached = arena_alloc(&pattern->arena, variables->len, sizeof *reached);
    tree_reach(pattern->root, variables, reached);
    for (struct test *step; (step = next_free_step(pattern, reached));) {
        builder_add(builder, &pattern->after, TEST_FREE, step->written)->variable = step->variable;
        size_t name = name_of_step(variables, step);
        if (name != NO_INDEX)
            builder_bind_result(builder, step, name);
        tree_reach(step, variables, reached);
    }
    for (const struct test *step = pattern->steps.parts; step != pattern->root; step = step->next)
        if (!reached[step->variable])
            return builder_fail_at(
                builder, step->written,
                "the last step does not use this one, and shares no variable with "
                "it; name it, as in '%s = shl _, 1; add %s', or for two "
                "instructions apart write func(inst:A inst:B)");
    return true;
}

static bool add_condition(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    if (builder->where == builder->text.len)
        return true;
    struct test *test = builder_add(builder, &pattern->after, TEST_CONDITION, (struct lexemes){0});
    test->condition = condition_parse(builder->compiler, builder->text, builder->where,
                                      &pattern->variables, &pattern->arena);
    return test->condition != NULL;
}

static bool compile_phrase(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    if (!builder_read(builder))
        return false;
    for (size_t i = 0; i < builder->steps.len; i++) {
        if (!builder_is_in(builder, LANGUAGE_MLIR))
            advise_on_attachments(builder->compiler, builder->steps.items[i]);
        pattern->root = builder_add_step(builder, &pattern->steps, builder->steps.items[i]);
        if (!pattern->root)
            return false;
    }
    marks_require_used(&builder->marks);
    if (builder->marks.error)
        return builder_fail(builder, builder->marks.error_place, builder->marks.error);
    tie_numbered_results(builder);
    if (!add_free_steps(builder) || !add_condition(builder))
        return false;
    tree_find_independent(&pattern->steps, &pattern->variables);
    return true;
}

/* A pattern with `where` or `not` in lower case usually fails with an error that hides the cause,
 * which this replaces. If the word has passed for an attribute, this gives a hint. */
static void explain_lower_case(const struct builder *builder, bool compiled) {
    const struct compiler *compiler = builder->compiler;
    for (size_t i = 0; i < builder->steps.len; i++) {
        const char *meant;
        const struct lexeme *word = find_lower_case_operator(builder->steps.items[i], &meant);
        if (!word)
            continue;
        struct str typed = builder_typed(builder, word->text);
        if (compiled)
            compiler_advise(compiler,
                            "'%.*s' is searched for as a word of the instruction; the operator is "
                            "%s, in upper case",
                            STR_ARG(typed), meant);
        else if (compiler->value->source.ptr + compiler->problem->offset >= typed.ptr)
            compiler_fail(compiler, typed.ptr, "the operator is %s, in upper case", meant);
        return;
    }
}

/* A plain value or a regex is just an opcode. */
static bool compile_bare_opcode(struct builder *builder) {
    struct compiler *compiler = builder->compiler;
    struct str text = compiler->value->text;
    struct test *root =
        builder_add_instruction(builder, &builder->pattern->steps, (struct lexemes){0});
    builder->pattern->root = root;
    if (compiler->value->kind == VALUE_REGEX)
        return builder_add_opcode_regex(builder, root->parts);
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_NAME) && !char_in(text.ptr[i], "*?"))
            return compiler_fail(compiler, text.ptr + i,
                                 "a pattern stands between double quotes, as in inst:\"add _, 1\"");
    if (mlir_spells_opcode(text))
        builder->language = &languages[LANGUAGE_MLIR];
    builder->pattern->languages = 0;
    return builder_add_opcode(builder, root->parts, text, &builder->pattern->languages);
}

static void finish(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    builder_add(builder, &pattern->after, TEST_END, (struct lexemes){0});
    const struct test *opcode = pattern->root->parts;
    pattern->is_bare =
        builder->compiler->value->kind != VALUE_PHRASE ||
        (opcode->parts && opcode->parts->next && !opcode->next && builder->steps.len == 1);
    if (builder_is_in(builder, LANGUAGE_MLIR))
        pattern->languages = 1U << LANGUAGE_MLIR;
    if (builder_is_in(builder, LANGUAGE_MIR))
        pattern->languages &= ~(1U << LANGUAGE_MLIR);
    if (builder_is_in(builder, LANGUAGE_MLIR) && !pattern->widens_walk)
        advise_on_walk(builder->compiler);
    inst_choose_prefilters(pattern, builder->compiler);
}

struct inst_pattern *inst_pattern_compile(struct compiler *compiler) {
    struct inst_pattern *pattern = mem_alloc(1, sizeof *pattern);
    struct builder builder = {
        .pattern = pattern,
        .compiler = compiler,
        .language = &languages[LANGUAGE_IR],
        .marks = {.arena = &pattern->arena},
        .parser = {.arena = &pattern->arena, .is_pattern = true},
    };
    pattern->languages = STRUCTURED_LANGUAGES;
    pattern->steps.kind = pattern->after.kind = TEST_ALL;
    bool compiled = compiler->value->kind == VALUE_PHRASE ? compile_phrase(&builder)
                                                          : compile_bare_opcode(&builder);
    explain_lower_case(&builder, compiled);
    if (compiled)
        finish(&builder);
    parser_free(&builder.parser);
    free(builder.steps.items);
    free(builder.marks.list.items);
    if (compiled)
        return pattern;
    inst_pattern_free(pattern);
    return NULL;
}
