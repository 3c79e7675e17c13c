/* A term's matches are found once for the whole file, when they are first needed. AND, OR and NOT
 * are then questions about a unit (the file, a function or a line): does this operand have a match
 * in it? `func(Q)` and `line(Q)` ask Q of each of their units and keep the matches that made it
 * true, which makes them terms like any other to the query around them. */
#include "llgrep/match/eval.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/layout.h"
#include "llgrep/lang/log/diff.h"
#include "llgrep/match/terms.h"

struct step_state {
    bool filtered; /* `passes` is known */
    bool passes;   /* the path matches, or the text has a candidate */
    bool searched; /* the matches are known */
    struct candidates candidates;
    match_vec matches;
    /* Those of the matches that are in RUN commands, and so belong to every function. */
    match_vec file_wide;
    bool file_wide_collected;
};

struct unit {
    const struct span *spans;
    size_t span_count;
    size_t first_line;     /* an offset on it */
    enum query_kind scope; /* QUERY_TERM for the file */
};

/* In how many of a file's units a step holds. */
enum verdict {
    VERDICT_NO,    /* in none */
    VERDICT_MAYBE, /* perhaps in some */
    VERDICT_YES,   /* in all */
};

/* What may be looked at to reach a verdict. */
enum evidence {
    EVIDENCE_PATH,
    EVIDENCE_LITERALS, /* and the path */
    EVIDENCE_MATCHES,  /* and both of those */
};

static const struct step_state *searched_state(struct eval *eval, const struct step *step);
static bool evaluate(struct eval *eval, const struct step *step, const struct unit *unit,
                     match_vec *out);

static bool is_path(const struct step *step) {
    return step->kind == QUERY_TERM && step->term->field == FIELD_PATH;
}

static bool passes_filter(struct eval *eval, const struct step *step) {
    struct step_state *state = &eval->states[step->index];
    if (!state->filtered)
        state->passes = is_path(step) ? term_takes_path(step->term, &eval->matcher, eval->path)
                                      : candidates_start(&state->candidates, &step->term->prefilter,
                                                         eval->matcher.document.text);
    state->filtered = true;
    return state->passes;
}

static enum verdict verdict_not(enum verdict verdict) {
    if (verdict == VERDICT_MAYBE)
        return VERDICT_MAYBE;
    return verdict == VERDICT_YES ? VERDICT_NO : VERDICT_YES;
}

static enum verdict predict_term(struct eval *eval, const struct step *step,
                                 enum evidence evidence) {
    if (is_path(step))
        return passes_filter(eval, step) ? VERDICT_YES : VERDICT_NO;
    if (evidence != EVIDENCE_PATH && !passes_filter(eval, step))
        return VERDICT_NO;
    if (evidence == EVIDENCE_MATCHES && searched_state(eval, step)->matches.len == 0)
        return VERDICT_NO;
    return VERDICT_MAYBE;
}

/* Evaluates `step` in three-valued logic, without looking at any one unit. */
static enum verdict predict(struct eval *eval, const struct step *step, enum evidence evidence) {
    if (step->kind == QUERY_TERM)
        return predict_term(eval, step, evidence);
    if (step->kind == QUERY_NOT)
        return verdict_not(predict(eval, step->operands.items[0], evidence));
    if (step->kind == QUERY_HAS)
        return predict(eval, step->operands.items[0], evidence);
    if (is_scope(step->kind)) {
        /* A file may have no such unit, so the answer is never a plain yes. */
        bool never = predict(eval, step->operands.items[0], evidence) == VERDICT_NO;
        return never ? VERDICT_NO : VERDICT_MAYBE;
    }
    enum verdict decisive = step->kind == QUERY_AND ? VERDICT_NO : VERDICT_YES;
    enum verdict verdict = verdict_not(decisive);
    for (size_t i = 0; i < step->operands.len; i++) {
        enum verdict operand = predict(eval, step->operands.items[i], evidence);
        if (operand == decisive)
            return decisive;
        if (operand == VERDICT_MAYBE)
            verdict = VERDICT_MAYBE;
    }
    return verdict;
}

static bool has_match_in(const match_vec *matches, const struct unit *unit) {
    for (size_t i = 0; i < unit->span_count; i++) {
        size_t first = matches_first_from(matches, unit->spans[i].start);
        if (first < matches->len && matches->items[first].span.start < unit->spans[i].end)
            return true;
    }
    return false;
}

/* A `func()` inside another is about the same function, and so with `dump()`. */
static bool is_same_unit(const struct step *step, const struct unit *unit) {
    return step->kind == unit->scope && (step->kind == QUERY_FUNC || step->kind == QUERY_DUMP);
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
    if (step->kind == QUERY_HAS || is_same_unit(step, unit))
        return holds(eval, step->operands.items[0], unit);
    if (is_path(step))
        return passes_filter(eval, step);
    const struct step_state *state = searched_state(eval, step);
    return (unit->scope == QUERY_FUNC && state->file_wide.len > 0) ||
           has_match_in(&state->matches, unit);
}

/* Adds the matches that make `step` hold in `unit`, as it does. Returns whether it has any. */
static bool collect(struct eval *eval, const struct step *step, const struct unit *unit,
                    match_vec *out) {
    if (step->kind == QUERY_NOT || step->kind == QUERY_HAS || is_path(step))
        return false;
    if (step->kind == QUERY_AND || step->kind == QUERY_OR) {
        bool any = false;
        for (size_t i = 0; i < step->operands.len; i++)
            if (step->kind == QUERY_AND || holds(eval, step->operands.items[i], unit))
                any |= collect(eval, step->operands.items[i], unit, out);
        return any;
    }
    if (is_same_unit(step, unit)) {
        evaluate(eval, step->operands.items[0], unit, out);
        return true;
    }
    struct step_state *state = &eval->states[step->index];
    assert(state->searched);
    for (size_t i = 0; i < unit->span_count; i++)
        matches_copy(out, &state->matches, unit->spans[i]);
    if (unit->scope == QUERY_FUNC && !state->file_wide_collected) {
        matches_copy(out, &state->file_wide, (struct span){0, SIZE_MAX});
        state->file_wide_collected = true;
    }
    return true;
}

/* Adds the matches that make `step` hold in `unit`. If it holds without any, it adds an empty one
 * and returns true. */
static bool evaluate(struct eval *eval, const struct step *step, const struct unit *unit,
                     match_vec *out) {
    bool lacks_row = holds(eval, step, unit) && !collect(eval, step, unit, out);
    if (lacks_row)
        VEC_PUSH(out, (struct match){.span = {unit->first_line, unit->first_line}});
    return lacks_row;
}

static void evaluate_functions(struct eval *eval, const struct step *step, match_vec *out) {
    const struct outline *outline = document_skeleton(&eval->matcher.document);
    span_vec spans = {0};
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        outline_own_spans(&spans, outline, function);
        /* In a log, a function also has its banner, and a name that only an earlier dump gives. */
        const struct dump *dump =
            step->sees_banners
                ? layout_dump_at(document_layout(&eval->matcher.document), function->code.start)
                : NULL;
        if (dump)
            VEC_PUSH(&spans, dump->banner);
        if (function->is_loop && function->name)
            VEC_PUSH(&spans, function->name->span);
        evaluate(eval, step,
                 &(struct unit){spans.items, spans.len, function->code.start, QUERY_FUNC}, out);
    }
    free(spans.items);
}

static void evaluate_dumps(struct eval *eval, const struct step *step, match_vec *out) {
    const dump_vec *dumps = &document_layout(&eval->matcher.document)->dumps;
    for (size_t i = 0; i < dumps->len; i++)
        if (dump_shows_code(&dumps->items[i]))
            evaluate(eval, step,
                     &(struct unit){&dumps->items[i].extent, 1, dumps->items[i].extent.start,
                                    QUERY_DUMP},
                     out);
}

/* A line as a unit. An empty match can lie at the very end of the text. */
static struct span unit_line(struct str text, struct span line) {
    if (line.end == text.len)
        line.end++;
    return line;
}

static bool has_command_match(const match_vec *matches, size_t first) {
    for (size_t i = first; i < matches->len; i++)
        if (matches->items[i].term && fields[matches->items[i].term->field].of_commands)
            return true;
    return false;
}

/* Evaluates `step` with the lines of each RUN command as one unit. A command that a `run:` term
 * has matched belongs to every function, with all its matches. */
static void evaluate_commands(struct eval *eval, const struct step *step, struct step_state *out) {
    struct str text = eval->matcher.document.text;
    const struct lit_script *script = document_script(&eval->matcher.document);
    VEC(struct span) lines = {0};
    for (size_t i = 0; i < script->commands.len; i++) {
        struct range segments = script->commands.items[i].segments;
        lines.len = 0;
        for (size_t j = segments.start; j < segments.end; j++)
            VEC_PUSH(&lines, unit_line(text, script->segments.items[j].line));
        size_t first_line = script->segments.items[segments.start].line.start;
        size_t first = out->matches.len;
        evaluate(eval, step, &(struct unit){lines.items, lines.len, first_line, QUERY_LINE},
                 &out->matches);
        if (has_command_match(&out->matches, first))
            for (size_t j = first; j < out->matches.len; j++)
                VEC_PUSH(&out->file_wide, out->matches.items[j]);
    }
    free(lines.items);
}

static void evaluate_lines(struct eval *eval, const struct step *step, struct step_state *out) {
    struct document *document = &eval->matcher.document;
    struct str text = document->text;
    if (step->sees_commands)
        evaluate_commands(eval, step, out);
    for (size_t start = 0, end; start < text.len; start = end) {
        end = line_after(text, start);
        struct span line = unit_line(text, (struct span){start, end});
        if (!step->sees_commands || !lit_segment_at(document_script(document), start))
            evaluate(eval, step, &(struct unit){&line, 1, start, QUERY_LINE}, &out->matches);
    }
}

static void search_term(struct eval *eval, const struct step *step, match_vec *found,
                        bool first_only) {
    if (passes_filter(eval, step))
        find_term(&(struct finder){&eval->matcher, step->term, &eval->matcher.document,
                                   eval->matcher.document.text,
                                   eval->states[step->index].candidates, found, first_only, 0});
}

/* The state of a term, `func()` or `line()`, with its matches in the whole file. */
static const struct step_state *searched_state(struct eval *eval, const struct step *step) {
    struct step_state *state = &eval->states[step->index];
    if (state->searched)
        return state;
    state->searched = true;
    if (step->kind == QUERY_TERM) {
        search_term(eval, step, &state->matches, false);
        if (step->sees_commands)
            matches_copy(&state->file_wide, &state->matches, (struct span){0, SIZE_MAX});
    } else if (predict(eval, step, EVIDENCE_MATCHES) != VERDICT_NO) {
        if (step->kind == QUERY_FUNC)
            evaluate_functions(eval, step->operands.items[0], &state->matches);
        else if (step->kind == QUERY_DUMP)
            evaluate_dumps(eval, step->operands.items[0], &state->matches);
        else
            evaluate_lines(eval, step->operands.items[0], state);
        matches_sort(&state->matches);
        matches_sort(&state->file_wide);
    }
    return state;
}

/* One pass rules out the terms whose literals the text lacks. The others look for their own. */
static void rule_out_terms(struct eval *eval, struct str text) {
    const struct plan_literals *literals = &eval->plan->literals;
    memset(eval->found_literals, 0, literals->owners.len);
    needle_set_mark(literals->set, text, eval->found_literals);
    for (size_t i = 0; i < eval->plan->step_count; i++) {
        if (literals->covers[i]) {
            eval->states[i].filtered = true;
            eval->states[i].passes = false;
        }
    }
    for (size_t i = 0; i < literals->owners.len; i++)
        if (eval->found_literals[i])
            eval->states[literals->owners.items[i]].filtered = false;
    if (literals->escapable.len > 0 &&
        find_escape(buf_str(&literals->alphabet), text, 0) < text.len)
        for (size_t i = 0; i < literals->escapable.len; i++)
            eval->states[literals->escapable.items[i]].filtered = false;
}

static bool wants_new_sides(const struct step *step) {
    bool wants = step->kind == QUERY_DUMP || (step->term && step->term->field == FIELD_INST);
    for (size_t i = 0; i < step->operands.len && !wants; i++)
        wants = wants_new_sides(step->operands.items[i]);
    return wants;
}

void eval_init(struct eval *eval, const struct plan *plan) {
    *eval =
        (struct eval){.plan = plan, .states = mem_alloc(plan->step_count, sizeof *eval->states)};
    eval->found_literals = mem_alloc(plan->literals.owners.len, sizeof *eval->found_literals);
    eval->matcher.engine.keeps_groups = plan->keeps_groups;
    eval->reads_new_sides = wants_new_sides(plan->root);
}

bool eval_begin(struct eval *eval, struct str path) {
    for (size_t i = 0; i < eval->plan->step_count; i++) {
        struct step_state *state = &eval->states[i];
        state->filtered = state->searched = state->file_wide_collected = false;
        state->matches.len = state->file_wide.len = 0;
    }
    eval->path = path;
    eval->context = (struct piece_context){0};
    eval->matches.len = 0;
    eval->holds_without_row = false;
    arena_clear(&eval->matcher.arena);
    eval->matcher.engine.error = 0;
    eval->matcher.pattern_gave_up = false;
    return predict(eval, eval->plan->root, EVIDENCE_PATH) != VERDICT_NO;
}

bool eval_may_match(struct eval *eval, candidate_test *may_have, const void *file) {
    const struct plan *plan = eval->plan;
    for (size_t i = 0; i < plan->terms.len; i++) {
        const struct step *step = plan->terms.items[i];
        eval->states[step->index].filtered = !is_path(step);
        eval->states[step->index].passes = may_have(file, &step->term->prefilter);
    }
    bool may_match = predict(eval, plan->root, EVIDENCE_LITERALS) != VERDICT_NO;
    for (size_t i = 0; i < plan->terms.len; i++)
        eval->states[plan->terms.items[i]->index].filtered = false;
    return may_match;
}

static void find_matches(struct eval *eval) {
    const struct step *root = eval->plan->root;
    if (root->kind == QUERY_TERM && !is_path(root)) {
        /* The matches of a lone term are the answer. No scope will ask where on a line they are. */
        search_term(eval, root, &eval->matches, eval->first_match_only);
    } else {
        struct span all = {0, SIZE_MAX};
        eval->holds_without_row =
            evaluate(eval, root, &(struct unit){&all, 1, 0, QUERY_TERM}, &eval->matches);
    }
    matches_sort(&eval->matches);
}

/* Searches the new sides of a log's diffs. The document then has their functions, and the text as
 * it is written, for the rows. */
static void find_in_new_sides(struct eval *eval, const struct host *host) {
    struct document *document = &eval->matcher.document;
    struct str text = document->text;
    diff_new_sides(&eval->new_sides, text, &document_layout(document)->dumps);
    document_open(document, buf_str(&eval->new_sides), eval->path, host, eval->plan->exhaustive);
    document->context = eval->context;
    document->context.has_new_sides = true;
    find_matches(eval);
    document_skeleton(document);
    document->text = text;
}

void eval_text(struct eval *eval, struct str text, const struct host *host) {
    struct document *document = &eval->matcher.document;
    document_open(document, text, eval->path, host, eval->plan->exhaustive);
    document->context = eval->context;
    if (eval->plan->literals.set)
        rule_out_terms(eval, text);
    bool may_match = predict(eval, eval->plan->root, EVIDENCE_LITERALS) != VERDICT_NO;
    /* --transitions needs the functions in which the query does not hold, too. */
    if (eval->reads_new_sides && (may_match || eval->plan->needs_dumps) &&
        document_layout(document)->has_diffs)
        find_in_new_sides(eval, host);
    else if (may_match)
        find_matches(eval);
}

void eval_free(struct eval *eval) {
    for (size_t i = 0; i < eval->plan->step_count; i++) {
        free(eval->states[i].matches.items);
        free(eval->states[i].file_wide.items);
    }
    free(eval->states);
    free(eval->found_literals);
    buf_free(&eval->new_sides);
    free(eval->matches.items);
    matcher_free(&eval->matcher);
}
