#include "llgrep/query/plan.h"

#include "llgrep/query/merge.h"

enum {
    SCOPE_COST = 5, /* A scope adds this to the cost of its operand. */
    /* With more terms than this, one pass looks for the literals of all. */
    MOST_SEPARATE_TERMS = 4,
};

struct planner {
    struct plan *plan;
    struct term_options options;
    struct problem *problem;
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

/* Whether `text` is an alias or a block of MLIR, such as `#map` or `^bb1`. In IR, only a number
 * follows those sigils. */
static bool is_mlir_name(struct str text) {
    return char_in(str_peek(text, 0), "#^") && char_is(str_peek(text, 1), CHAR_LETTER);
}

static bool compile_term(struct planner *planner, struct step *step, const struct query *query) {
    struct plan *plan = planner->plan;
    const struct field_info *field = &fields[query->field];
    step->term = term_compile(query->field, &query->value, &planner->options, planner->problem);
    if (!step->term)
        return false;
    step->term->number = step->index;
    step->cost = field->cost;
    step->sees_commands = field->of_commands;
    step->sees_banners = query->field == FIELD_PASS;
    plan->needs_dumps |= step->sees_banners;
    plan->rules |= step->term->rules;
    unsigned languages = step->term->inst ? step->term->inst->languages : field->languages;
    plan->names_mlir |= step->term->inst && step->term->inst->widens_walk;
    if (field->meaning == MEANS_NAME && query->value.kind != VALUE_REGEX &&
        is_mlir_name(query->value.text))
        languages = 1U << LANGUAGE_MLIR;
    if (languages && !step->term->sees_checks) {
        plan->structural = field->name;
        plan->languages |= languages;
    }
    return true;
}

/* Merges `operand` into an earlier alternative of its class, and says whether there was one.
 * `classes` has the index among the step's operands of the first term of each class. */
static bool merge_alternative(const struct step *step, const struct step *operand,
                              struct map *classes) {
    size_t class;
    if (!operand->term || !merge_class(operand->term, &class))
        return false;
    struct str key = {(const char *)&class, sizeof class};
    const size_t *earlier = map_get(classes, key);
    if (!earlier) {
        *map_put(classes, key) = step->operands.len;
        return false;
    }
    assert(*earlier < step->operands.len);
    merge_terms(step->operands.items[*earlier]->term, operand->term);
    return true;
}

static struct step *compile_step(struct planner *planner, const struct query *query);

static bool compile_operands(struct planner *planner, struct step *step,
                             const struct query *query) {
    bool merges = query->kind == QUERY_OR && !planner->options.no_prefilter;
    struct map classes = {0};
    bool compiled = true;
    for (size_t i = 0; compiled && i < query->operands.len; i++) {
        planner->options.is_alternative = merges;
        struct step *operand = compile_step(planner, query->operands.items[i]);
        compiled = operand != NULL;
        if (operand && merges && merge_alternative(step, operand, &classes)) {
            free_step(operand);
            planner->plan->step_count--;
        } else if (operand) {
            VEC_PUSH(&step->operands, operand);
            step->cost = MAX(step->cost, operand->cost);
            step->sees_commands |= operand->sees_commands;
            step->sees_banners |= operand->sees_banners;
        }
    }
    map_free(&classes);
    VEC_SORT(&step->operands, compare_steps);
    return compiled;
}

static struct step *compile_step(struct planner *planner, const struct query *query) {
    struct plan *plan = planner->plan;
    struct step *step = mem_alloc(1, sizeof *step);
    step->kind = query->kind;
    step->index = plan->step_count++;
    if (!(query->kind == QUERY_TERM ? compile_term(planner, step, query)
                                    : compile_operands(planner, step, query))) {
        free_step(step);
        return NULL;
    }
    if (query->kind == QUERY_OR && step->operands.len == 1) {
        struct step *only = step->operands.items[--step->operands.len];
        free_step(step);
        return only;
    }
    if (query->kind == QUERY_FUNC)
        plan->structural = "func";
    plan->needs_dumps |= query->kind == QUERY_DUMP;
    plan->has_negation |= query->kind == QUERY_NOT;
    step->cost += is_scope(query->kind) ? SCOPE_COST : 0;
    return step;
}

static void finish_terms(struct planner *planner, const struct step *step, bool gives_rows) {
    if (step->term) {
        prefilter_prepare(&step->term->prefilter);
        VEC_PUSH(&planner->plan->terms, step);
        if (gives_rows && step->term->field != FIELD_PATH)
            VEC_PUSH(&planner->plan->row_terms, step->term);
    }
    for (size_t i = 0; i < step->operands.len; i++)
        finish_terms(planner, step->operands.items[i],
                     gives_rows && step->kind != QUERY_NOT && step->kind != QUERY_HAS);
}

static void gather_literals(const struct planner *planner) {
    struct plan_literals *all = &planner->plan->literals;
    VEC(struct str) literals = {0};
    all->covers = mem_alloc(planner->plan->step_count, sizeof *all->covers);
    for (size_t i = 0; i < planner->plan->terms.len; i++) {
        const struct step *step = planner->plan->terms.items[i];
        const struct prefilter *prefilter = &step->term->prefilter;
        struct literals own = literals_of(&prefilter->literals);
        if (literals_strength(&own) < SIEVE_BYTES)
            continue;
        all->covers[step->index] = true;
        for (size_t j = 0; j < own.count; j++) {
            VEC_PUSH(&literals, literals_at(&own, j));
            VEC_PUSH(&all->owners, step->index);
        }
        if (prefilter->escapable) {
            VEC_PUSH(&all->escapable, step->index);
            alphabet_add(&all->alphabet, buf_str(&prefilter->alphabet));
        }
    }
    if (literals.len > 0)
        all->set = needle_set_make(literals.items, literals.len, simd_kernels());
    free(literals.items);
}

bool plan_compile(struct plan *plan, const struct query *query, const struct term_options *options,
                  struct problem *problem) {
    *plan =
        (struct plan){.keeps_groups = options->keeps_groups, .exhaustive = options->no_prefilter};
    struct planner planner = {plan, *options, .problem = problem};
    query_print(&plan->normal_form, query);
    plan->root = compile_step(&planner, query);
    if (plan->root)
        finish_terms(&planner, plan->root, true);
    if (plan->structural && !plan->languages)
        plan->languages = STRUCTURED_LANGUAGES;
    if (plan->terms.len > MOST_SEPARATE_TERMS)
        gather_literals(&planner);
    return plan->root != NULL;
}

void plan_free(struct plan *plan) {
    free_step(plan->root);
    buf_free(&plan->normal_form);
    free(plan->terms.items);
    free(plan->row_terms.items);
    needle_set_free(plan->literals.set);
    free(plan->literals.owners.items);
    free(plan->literals.escapable.items);
    free(plan->literals.covers);
    buf_free(&plan->literals.alphabet);
}
