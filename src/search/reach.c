#include "llgrep/search/reach.h"

/* The index takes no file that is cut, so with it only those of 4 MiB or more are. */
enum {
    INDEXED_PIECE_SIZE = (4 << 20) / LEAST_PIECES
};

static bool has_field(const struct step *step, enum field field) {
    bool has = step->term && step->term->field == field;
    for (size_t i = 0; i < step->operands.len && !has; i++)
        has = has_field(step->operands.items[i], field);
    return has;
}

static bool is_about_paths(const struct step *step) {
    bool is = step->term ? step->term->field == FIELD_PATH : !is_scope(step->kind);
    for (size_t i = 0; i < step->operands.len && is; i++)
        is = is_about_paths(step->operands.items[i]);
    return is;
}

/* Which function a comment belongs to can depend on the end of the module. */
static bool may_match_comments(const struct step *step, bool in_line) {
    bool may =
        (step->term && step->term->field == FIELD_FULL) ||
        (in_line && (step->kind == QUERY_NOT || step->kind == QUERY_HAS || is_about_paths(step)));
    for (size_t i = 0; i < step->operands.len && !may; i++)
        may = may_match_comments(step->operands.items[i], in_line || step->kind == QUERY_LINE);
    return may;
}

static enum reach own_reach(const struct step *step) {
    const struct term *term = step->term;
    /* The attributes of a call can be in a group at the end of the module. */
    if (term && term->inst && term->inst->asks_for_attributes)
        return REACH_MODULE;
    if (term)
        return term->sees_checks ? REACH_FILE : fields[term->field].reach;
    if (step->kind == QUERY_FUNC)
        return may_match_comments(step, false) ? REACH_MODULE : REACH_FUNCTION;
    return step->kind == QUERY_DUMP ? REACH_MODULE : REACH_LINE;
}

static enum reach reach_within(const struct step *step) {
    enum reach reach = own_reach(step);
    for (size_t i = 0; i < step->operands.len; i++) {
        enum reach inner = reach_within(step->operands.items[i]);
        reach = MAX(reach, inner);
    }
    return reach;
}

/* Outside any scope, AND and NOT ask about the whole file, unless its path gives the answer. */
static enum reach reach_in_file(const struct step *step) {
    if (is_about_paths(step) || step->kind == QUERY_NOT || step->kind == QUERY_HAS)
        return REACH_FILE;
    if (step->term || is_scope(step->kind))
        return reach_within(step);
    enum reach reach = REACH_LINE;
    size_t count = 0;
    for (size_t i = 0; i < step->operands.len; i++) {
        if (step->kind == QUERY_AND && is_about_paths(step->operands.items[i]))
            continue;
        enum reach inner = reach_in_file(step->operands.items[i]);
        reach = MAX(reach, inner);
        count++;
    }
    return step->kind == QUERY_AND && count > 1 ? REACH_FILE : reach;
}

struct piece_rules reach_rules(const struct search *search, const struct sink *sink) {
    const struct plan *plan = search->plan;
    if (!plan || !sink->takes_pieces)
        return (struct piece_rules){.reach = REACH_FILE};
    const struct row_options *rows = &sink->wants;
    size_t size = search->index ? INDEXED_PIECE_SIZE : DEFAULT_PIECE_SIZE;
    struct piece_rules rules = {reach_in_file(plan->root),
                                search->piece_size ? search->piece_size : size,
                                MAX(rows->before, rows->after), has_field(plan->root, FIELD_INST)};
    bool names_functions = rows->function_names || rows->function_rows;
    if (rows->transitions || rows->whole_functions ||
        (names_functions && (rules.overlap > 0 || may_match_comments(plan->root, false))))
        rules.reach = MAX(rules.reach, REACH_MODULE);
    return rules;
}

bool reach_needs_order(const struct sink *sink) {
    const struct row_options *rows = &sink->wants;
    return rows->most != SIZE_MAX || rows->before > 0 || rows->after > 0 || rows->transitions ||
           sink->wants_one_row;
}
