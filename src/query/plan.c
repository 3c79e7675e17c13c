#include "llgrep/query/plan.h"

/* What func() and line() add to the cost of their operand. */
enum {
    SCOPE_COST = 5
};

static int compare_steps(const void *left, const void *right) {
    const struct step *a = *(struct step *const *)left;
    const struct step *b = *(struct step *const *)right;
    return a->cost != b->cost ? compare_sizes(a->cost, b->cost) : compare_sizes(a->index, b->index);
}

static void free_step(struct step *step) {
    if (!step)
        return;
    for (size_t i = 0; i < step->operands.len; i++)
        free_step(step->operands.items[i]);
    free(step->operands.items);
    term_free(step->term);
    free(step);
}

static struct step *compile_step(struct plan *plan, const struct query *query,
                                 const struct term_options *options, struct problem *problem) {
    struct step *step = mem_alloc(1, sizeof *step);
    step->kind = query->kind;
    step->index = plan->step_count++;
    bool compiled = true;
    if (query->kind == QUERY_TERM) {
        step->term = term_compile(query->field, &query->value, options, problem);
        step->cost = fields[query->field].cost;
        step->sees_commands = fields[query->field].of_commands;
        if (fields[query->field].needs_structure &&
            !(options->with_checks && fields[query->field].may_see_checks))
            plan->structural = fields[query->field].name;
        compiled = step->term != NULL;
        if (compiled) {
            step->term->number = step->index;
            plan->rules |= step->term->rules;
        }
    }
    for (size_t i = 0; compiled && i < query->operands.len; i++) {
        struct step *operand = compile_step(plan, query->operands.items[i], options, problem);
        compiled = operand != NULL;
        if (operand) {
            VEC_PUSH(&step->operands, operand);
            step->cost = MAX(step->cost, operand->cost);
            step->sees_commands |= operand->sees_commands;
        }
    }
    if (!compiled) {
        free_step(step);
        return NULL;
    }
    if (query->kind == QUERY_FUNC)
        plan->structural = "func";
    if (query->kind == QUERY_FUNC || query->kind == QUERY_LINE)
        step->cost += SCOPE_COST;
    VEC_SORT(&step->operands, compare_steps);
    return step;
}

static void list_row_terms(struct plan *plan, const struct step *step) {
    if (step->term && step->term->field != FIELD_PATH)
        VEC_PUSH(&plan->row_terms, step->term);
    for (size_t i = 0; step->kind != QUERY_NOT && step->kind != QUERY_HAS && i < step->operands.len;
         i++)
        list_row_terms(plan, step->operands.items[i]);
}

bool plan_compile(struct plan *plan, const struct query *query, const struct term_options *options,
                  struct problem *problem) {
    *plan =
        (struct plan){.keeps_groups = options->keeps_groups, .exhaustive = options->no_prefilter};
    query_print(&plan->normal_form, query);
    plan->root = compile_step(plan, query, options, problem);
    if (plan->root)
        list_row_terms(plan, plan->root);
    return plan->root != NULL;
}

void plan_free(struct plan *plan) {
    free_step(plan->root);
    buf_free(&plan->normal_form);
    free(plan->row_terms.items);
}
