/* A term's matches are found once for the whole file, when they are first needed. AND, OR and NOT
 * are then questions about a unit (the file, a function or a line): does this operand have a match
 * in it? `func(Q)` and `line(Q)` ask Q of each of their units and keep the matches that made it
 * true, which makes them terms like any other to the query around them. */
#include "llgrep/search/eval.h"

#include "llgrep/base/lines.h"

struct step_state {
    bool filtered; /* `passes` is known */
    bool passes;   /* the path matches, or the text has a candidate */
    bool hunted;   /* `matches` is known */
    bool collected;
    struct candidates candidates;
    match_vec matches;
};

struct unit {
    const struct span *spans;
    size_t span_count;
    size_t first_line; /* an offset on it */
    bool is_function;
};

/* Ordered so that AND is the least of its operands, and OR the greatest. */
enum verdict {
    VERDICT_NO,
    VERDICT_MAYBE,
    VERDICT_YES,
};

/* How much may be looked at to reach a verdict. */
enum evidence {
    EVIDENCE_PATH,
    EVIDENCE_LITERALS,
    EVIDENCE_MATCHES,
};

static const match_vec *matches_of(struct eval *eval, const struct step *step);

static bool is_path(const struct step *step) {
    return step->kind == QUERY_TERM && step->term->field == FIELD_PATH;
}

static bool passes_filter(struct eval *eval, const struct step *step) {
    struct step_state *state = &eval->states[step->index];
    if (!state->filtered)
        state->passes = is_path(step) ? matcher_takes_path(&eval->matcher, step->term, eval->path)
                                      : candidates_start(&state->candidates, &step->term->prefilter,
                                                         eval->matcher.document.text);
    state->filtered = true;
    return state->passes;
}

/* Whether `step` holds in the file's units: in none, perhaps in some, or in all. */
static enum verdict foresee(struct eval *eval, const struct step *step, enum evidence evidence) {
    enum verdict verdict = step->kind == QUERY_AND ? VERDICT_YES : VERDICT_NO;
    enum verdict decisive = VERDICT_YES - verdict;
    switch (step->kind) {
    case QUERY_TERM:
        if (is_path(step))
            return passes_filter(eval, step) ? VERDICT_YES : VERDICT_NO;
        if (evidence >= EVIDENCE_LITERALS && !passes_filter(eval, step))
            return VERDICT_NO;
        return evidence == EVIDENCE_MATCHES && matches_of(eval, step)->len == 0 ? VERDICT_NO
                                                                                : VERDICT_MAYBE;
    case QUERY_NOT:
        return VERDICT_YES - foresee(eval, step->operands.items[0], evidence);
    case QUERY_FUNC:
    case QUERY_LINE:
        verdict = foresee(eval, step->operands.items[0], evidence);
        return verdict == VERDICT_NO ? VERDICT_NO : VERDICT_MAYBE;
    case QUERY_AND:
    case QUERY_OR:
        for (size_t i = 0; i < step->operands.len && verdict != decisive; i++) {
            enum verdict operand = foresee(eval, step->operands.items[i], evidence);
            verdict = step->kind == QUERY_AND ? MIN(verdict, operand) : MAX(verdict, operand);
        }
        break;
    }
    return verdict;
}

/* RUN lines belong to every function. */
static bool is_file_wide(const struct step *step, const struct unit *unit) {
    return unit->is_function && step->kind != QUERY_FUNC &&
           (step->fields & ~(1U << FIELD_PATH)) == 1U << FIELD_RUN;
}

/* The index of the first match that starts at `offset` or later. */
static size_t first_from(const match_vec *matches, size_t offset) {
    return VEC_COUNT_BELOW(matches, span.start, offset);
}

static bool has_match_in(const match_vec *matches, const struct unit *unit) {
    for (size_t i = 0; i < unit->span_count; i++) {
        size_t first = first_from(matches, unit->spans[i].start);
        if (first < matches->len && matches->items[first].span.start < unit->spans[i].end)
            return true;
    }
    return false;
}

static bool holds(struct eval *eval, const struct step *step, const struct unit *unit) {
    if (step->kind == QUERY_NOT)
        return !holds(eval, step->operands.items[0], unit);
    if (step->kind == QUERY_AND || step->kind == QUERY_OR) {
        bool decisive = step->kind == QUERY_OR;
        for (size_t i = 0; i < step->operands.len; i++)
            if (holds(eval, step->operands.items[i], unit) == decisive)
                return decisive;
        return !decisive;
    }
    if (is_path(step))
        return passes_filter(eval, step);
    const match_vec *matches = matches_of(eval, step);
    return is_file_wide(step, unit) ? matches->len > 0 : has_match_in(matches, unit);
}

static void copy_matches(match_vec *out, const match_vec *matches, struct span within) {
    for (size_t i = first_from(matches, within.start);
         i < matches->len && matches->items[i].span.start < within.end; i++)
        VEC_PUSH(out, matches->items[i]);
}

/* Adds the matches that make `step` hold in `unit`, and says whether there are any. */
static bool collect(struct eval *eval, const struct step *step, const struct unit *unit,
                    match_vec *out) {
    if (step->kind == QUERY_NOT || is_path(step))
        return false;
    if (step->kind == QUERY_AND || step->kind == QUERY_OR) {
        bool any = false;
        for (size_t i = 0; i < step->operands.len; i++)
            if (step->kind == QUERY_AND || holds(eval, step->operands.items[i], unit))
                any |= collect(eval, step->operands.items[i], unit, out);
        return any;
    }
    struct step_state *state = &eval->states[step->index];
    if (!is_file_wide(step, unit)) {
        for (size_t i = 0; i < unit->span_count; i++)
            copy_matches(out, &state->matches, unit->spans[i]);
    } else if (!state->collected) {
        copy_matches(out, &state->matches, (struct span){0, SIZE_MAX});
        state->collected = true;
    }
    return true;
}

static void evaluate(struct eval *eval, const struct step *step, const struct unit *unit,
                     match_vec *out) {
    if (holds(eval, step, unit) && !collect(eval, step, unit, out))
        VEC_PUSH(out, (struct match){{unit->first_line, unit->first_line}, NO_FIELD, 0});
}

static void evaluate_functions(struct eval *eval, const struct step *step, match_vec *out) {
    const function_vec *functions = &document_outline(&eval->matcher.document)->functions;
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        struct span spans[] = {function->extent, function->epilogue};
        evaluate(eval, step, &(struct unit){spans, COUNT_OF(spans), function->code.start, true},
                 out);
    }
}

/* A line as a unit. An empty match can lie at the very end of the text. */
static struct span unit_line(struct str text, struct span line) {
    return (struct span){line.start, line.end + (line.end == text.len)};
}

/* Where the query has a `run:` term, the lines of each RUN command are one unit. */
static void evaluate_lines(struct eval *eval, const struct step *step, match_vec *out) {
    static const struct lit_script no_script;
    struct str text = eval->matcher.document.text;
    const struct lit_script *script =
        step_has_field(step, FIELD_RUN) ? document_script(&eval->matcher.document) : &no_script;
    VEC(struct span) lines = {0};
    for (size_t i = 0; i < script->commands.len; i++) {
        struct span pieces = script->commands.items[i].pieces;
        lines.len = 0;
        for (size_t j = pieces.start; j < pieces.end; j++)
            VEC_PUSH(&lines, unit_line(text, script->pieces.items[j].line));
        size_t first_line = script->pieces.items[pieces.start].line.start;
        evaluate(eval, step, &(struct unit){lines.items, lines.len, first_line, false}, out);
    }
    free(lines.items);

    for (size_t start = 0, end; start < text.len; start = end) {
        end = line_after(text, start);
        struct span line = unit_line(text, (struct span){start, end});
        if (!lit_piece_at(script, start))
            evaluate(eval, step, &(struct unit){&line, 1, start, false}, out);
    }
}

static int compare_matches(const void *left, const void *right) {
    const struct match *a = left;
    const struct match *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    if (a->span.end != b->span.end)
        return compare_sizes(a->span.end, b->span.end);
    return compare_sizes(a->field, b->field);
}

/* Sorts, and keeps one of the matches that cover the same bytes. */
static void tidy(match_vec *matches) {
    size_t sorted = 1;
    while (sorted < matches->len &&
           compare_matches(&matches->items[sorted - 1], &matches->items[sorted]) <= 0)
        sorted++;
    if (sorted < matches->len)
        VEC_SORT(matches, compare_matches);

    size_t count = matches->len;
    matches->len = MIN(count, 1);
    for (size_t i = 1; i < count; i++) {
        struct span last = VEC_LAST(matches)->span;
        if (matches->items[i].span.start != last.start || matches->items[i].span.end != last.end)
            matches->items[matches->len++] = matches->items[i];
    }
}

static void hunt(struct eval *eval, const struct step *step, match_vec *found, bool first_only) {
    if (passes_filter(eval, step))
        hunt_term(&(struct hunt){&eval->matcher, step->term, eval->matcher.document.text,
                                 eval->states[step->index].candidates, found, first_only});
}

/* The matches of a term, `func()` or `line()` in the whole file. */
static const match_vec *matches_of(struct eval *eval, const struct step *step) {
    struct step_state *state = &eval->states[step->index];
    if (state->hunted)
        return &state->matches;
    state->hunted = true;
    if (step->kind == QUERY_TERM) {
        hunt(eval, step, &state->matches, false);
    } else if (foresee(eval, step, EVIDENCE_MATCHES) != VERDICT_NO) {
        (step->kind == QUERY_FUNC ? evaluate_functions
                                  : evaluate_lines)(eval, step->operands.items[0], &state->matches);
        tidy(&state->matches);
    }
    return &state->matches;
}

void eval_init(struct eval *eval, const struct plan *plan) {
    *eval =
        (struct eval){.plan = plan, .states = mem_alloc(plan->step_count, sizeof *eval->states)};
}

bool eval_begin(struct eval *eval, struct str path) {
    for (size_t i = 0; i < eval->plan->step_count; i++) {
        struct step_state *state = &eval->states[i];
        state->filtered = state->hunted = state->collected = false;
        state->matches.len = 0;
    }
    eval->path = path;
    eval->matches.len = eval->matcher.names.len = 0;
    eval->matcher.engine.error = 0;
    return foresee(eval, eval->plan->root, EVIDENCE_PATH) != VERDICT_NO;
}

void eval_text(struct eval *eval, struct str text, enum language language) {
    document_open(&eval->matcher.document, text, language);
    if (foresee(eval, eval->plan->root, EVIDENCE_LITERALS) == VERDICT_NO)
        return;
    const struct step *root = eval->plan->root;
    if (root->kind == QUERY_TERM && !is_path(root)) {
        /* The matches of a lone term are the answer. No scope will ask where on a line they are. */
        hunt(eval, root, &eval->matches, eval->first_match_only);
    } else {
        struct span all = {0, SIZE_MAX};
        evaluate(eval, root, &(struct unit){&all, 1, 0, false}, &eval->matches);
    }
    tidy(&eval->matches);
}

void eval_free(struct eval *eval) {
    for (size_t i = 0; i < eval->plan->step_count; i++)
        free(eval->states[i].matches.items);
    free(eval->states);
    free(eval->matches.items);
    matcher_free(&eval->matcher);
}
