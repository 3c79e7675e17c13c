/* Works out what a deletion means for the directives that stay. A directive may use a variable of
 * an earlier one, or be tied to the line that the one before it has matched. */
#include "llgrep/edit/delete/deleter.h"

#include "llgrep/lang/lit/parts.h"
#include "llgrep/lang/lit/series.h"

/* Visits the series of each command that is not selected itself. */
static void for_each_series(struct deleter *deleter,
                            void (*visit)(struct deleter *, const directive_vec *)) {
    const struct prefixes *prefixes = document_prefixes(deleter->document);
    struct series_set seen = {0};
    directive_vec series = {0};
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (deleter_thing_at(deleter, checker->keyword.start) == NO_INDEX &&
            series_read(&seen, &series, document_directives(deleter->document), prefixes, checker,
                        0))
            visit(deleter, &series);
    }
    free(series.items);
    series_set_free(&seen);
}

static void use_variable(struct deleter *deleter, const struct map *definers, struct span name) {
    struct str variable = str_at(deleter->document->text, name);
    const size_t *definer = map_get(definers, variable);
    if (definer && *definer != NO_INDEX)
        deleter_add_need(deleter, *definer,
                         (struct reason){"is a variable that is still used", variable, name.start});
}

static void follow_variables(struct deleter *deleter, const directive_vec *directives) {
    struct str text = deleter->document->text;
    /* For each variable, this has the thing that defined it last, or NO_INDEX. */
    struct map definers = {0};
    part_vec parts = {0};
    for (size_t i = 0; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        size_t thing = deleter_thing_at(deleter, directive->prefix.start);
        if (thing == NO_INDEX && definers.entries.len == 0)
            continue;
        parts_parse(&parts, text, directive->pattern, directive->is_literal);
        for (const struct part *part = parts.items; part != VEC_END(&parts); part++) {
            for (struct span name = {0, 0}; part_next_operand(part, text, &name);)
                use_variable(deleter, &definers, name);
            if (part->kind == PART_USE)
                use_variable(deleter, &definers, part->name);
            else if (part_defines_variable(part))
                *map_put(&definers, str_at(text, part->name)) = thing;
        }
    }
    free(parts.items);
    map_free(&definers);
}

/* Whether deleting this directive would move the line that a `-NEXT` after it looks at. That is not
 * so for a `-NEXT` whose code is deleted too, since its line leaves the output with it. */
static bool moves_to_a_line(const struct live_directive *directive, const struct thing *thing) {
    return directive->kind != DIRECTIVE_SAME && directive->kind != DIRECTIVE_NOT &&
           !(thing->is_output && directive->kind == DIRECTIVE_NEXT);
}

/* A `-NEXT` can become a plain directive, but an `-EMPTY` cannot. So the directive before it stays.
 */
static void follow_empty_lines(struct deleter *deleter, const directive_vec *directives) {
    for (size_t i = 1; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        for (size_t j = i; directive->kind == DIRECTIVE_EMPTY && j-- > 0;) {
            size_t thing = deleter_thing_at(deleter, directives->items[j].prefix.start);
            if (thing == NO_INDEX)
                break;
            if (!moves_to_a_line(&directives->items[j], &deleter->things.items[thing]))
                continue;
            deleter_add_need(deleter, thing,
                             (struct reason){"needs the line before it,", str_of("-EMPTY"),
                                             directive->prefix.start});
            break;
        }
    }
}

/* Adds the name of each selected global to `globals`, with the index of its thing. */
static void list_globals(struct deleter *deleter, struct map *globals) {
    const struct outline *outline = document_skeleton(deleter->document);
    for (size_t i = 0; i < outline->names.len; i++) {
        const struct outline_name *name = &outline->names.items[i];
        size_t thing = name->sigil == '@' && name->role != ROLE_USE
                           ? deleter_thing_at(deleter, name->start)
                           : NO_INDEX;
        if (thing != NO_INDEX && !deleter->things.items[thing].stays.what)
            *map_put(globals, str_at(deleter->document->text, outline_name(outline, i).text)) =
                thing;
    }
}

/* Looks for checks that name a selected global. In assembly it has no sigil, and may follow a `_`.
 */
static void follow_globals(struct deleter *deleter) {
    struct str text = deleter->document->text;
    const directive_vec *directives = document_directives(deleter->document);
    struct map globals = {0};
    list_globals(deleter, &globals);
    for (size_t i = 0; globals.entries.len > 0 && i < directives->len; i++) {
        struct span pattern = directives->items[i].pattern;
        if (directives->items[i].kind == DIRECTIVE_NOT ||
            deleter_thing_at(deleter, pattern.start - 1) != NO_INDEX)
            continue;
        for (struct span word = {pattern.start, 0}; word.start < pattern.end;
             word.start = word.end + 1) {
            word.end = str_skip(text, word.start, CHAR_NAME);
            struct str name = str_at(text, word);
            size_t index;
            if (char_in(text.ptr[word.start - 1], "%!#[") ||
                (!map_find(&globals, name, &index) &&
                 !(str_take(&name, "_") && map_find(&globals, name, &index))))
                continue;
            size_t *thing = &globals.entries.items[index].value;
            if (*thing != NO_INDEX && deleter->proposal->with_checks)
                deleter_add_need(deleter, *thing,
                                 (struct reason){"is still named by the check", name, word.start});
            else if (*thing != NO_INDEX)
                proposal_say(
                    deleter->proposal, &deleter->proposal->notes, word.start,
                    "this check names %.*s, which is selected; with --with-checks it would stay",
                    STR_ARG(name));
            *thing = NO_INDEX;
        }
    }
    map_free(&globals);
}

static bool has_selected_directive(struct deleter *deleter) {
    const directive_vec *directives = document_directives(deleter->document);
    for (size_t i = 0; i < directives->len; i++)
        if (deleter_thing_at(deleter, directives->items[i].prefix.start) != NO_INDEX)
            return true;
    return false;
}

void delete_follow_checks(struct deleter *deleter) {
    follow_globals(deleter);
    if (!has_selected_directive(deleter))
        return;
    for_each_series(deleter, follow_variables);
    for_each_series(deleter, follow_empty_lines);
}

static void mend_series(struct deleter *deleter, const directive_vec *directives) {
    struct proposal *proposal = deleter->proposal;
    bool has_lost_its_line = false;
    size_t left = 0;
    for (size_t i = 0; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        size_t index = deleter_thing_at(deleter, directive->prefix.start);
        if (index != NO_INDEX && !deleter->things.items[index].stays.what) {
            has_lost_its_line |= moves_to_a_line(directive, &deleter->things.items[index]);
            continue;
        }
        left++;
        size_t suffix = directive->prefix.end;
        if (has_lost_its_line &&
            (directive->kind == DIRECTIVE_NEXT || directive->kind == DIRECTIVE_SAME))
            edits_add(&proposal->edits, (struct span){suffix, suffix + strlen("-NEXT")},
                      str_of(""));
        has_lost_its_line &= directive->kind == DIRECTIVE_NOT;
    }
    if (left == 0 && directives->len > 0)
        proposal_say(proposal, &proposal->notes, directives->items[0].prefix.start,
                     "this leaves a FileCheck command without any directive, and it will fail");
}

void delete_mend_checks(struct deleter *deleter) {
    if (has_selected_directive(deleter))
        for_each_series(deleter, mend_series);
}
