#include "llgrep/lint/rules/all.h"

enum {
    FARTHEST = 256 /* A near name is looked for among this many events before the use. */
};

/* Whether `name` is `meant` with one slip of the finger. `A1` is no slip for `A2`, nor `B` for
 * `A`: each is a name of its own, whose definition is missing. */
static bool is_slip_for(struct str name, struct str meant) {
    bool had_dollar = str_take(&name, "$");
    if (str_take(&meant, "$") != had_dollar)
        return str_equal(name, meant);
    if (str_equal_caseless(name, meant))
        return true;
    struct str number = str_from(name, str_skip_back(name, name.len, CHAR_DIGIT));
    struct str its_number = str_from(meant, str_skip_back(meant, meant.len, CHAR_DIGIT));
    return MAX(name.len, meant.len) - number.len >= 4 && str_equal(number, its_number) &&
           str_distance(name, meant) == 1;
}

/* A definition under the same label whose name is near that of the use. This is NULL unless there
 * is exactly one such name. */
static const struct event *near_definition(struct linter *linter, const struct suspect *suspect) {
    const struct event *use = suspect->event;
    const struct event *first = linter_patterns(linter)->events.items;
    const struct event *found = NULL;
    for (const struct event *at = use; at > first && use - at < FARTHEST;) {
        at--;
        if (!linter_is_read_by(linter, suspect->checker, at->directive))
            continue;
        if (at->kind == EVENT_LABEL)
            break;
        if (at->kind != EVENT_DEFINITION || at->directive->kind == DIRECTIVE_NOT ||
            event_is_numeric(at) != event_is_numeric(use) ||
            !is_slip_for(str_at(linter->text, use->name), str_at(linter->text, at->name)))
            continue;
        if (found && found->variable != at->variable)
            return NULL;
        found = at;
    }
    return found;
}

static void report(struct linter *linter, const struct suspect *suspect) {
    const struct event *use = suspect->event;
    const struct event *near =
        use->is_ever_set || suspect->definition ? NULL : near_definition(linter, suspect);
    struct buf *remark = &linter->scratch;
    remark->len = 0;
    if (suspect->definition)
        buf_add_string(remark, "; --enable-var-scope forgets it at each label");
    else if (near)
        buf_printf(remark, "; did you mean '%.*s'?", STR_ARG(str_at(linter->text, near->name)));
    struct finding *finding = linter_report(
        linter, RULE_UNDEFINED_VARIABLE, use->name,
        "nothing defines '%.*s' under the command on line %zu, so the pattern can never match%s",
        STR_ARG(str_at(linter->text, use->name)),
        linter_line_number(linter, suspect->checker->keyword.start), buf_string(remark));
    if (near)
        linter_fix(linter, finding, use->name, str_at(linter->text, near->name));
}

void lint_undefined_variables(struct linter *linter) {
    if (!document_prefixes(linter->document)->certain || linter_is_input(linter))
        return;
    const suspect_vec *suspects = linter_suspects(linter);
    for (size_t i = 0; i < suspects->len; i++)
        if (suspects->items[i].kind == SUSPECT_UNDEFINED)
            report(linter, &suspects->items[i]);
}
