/* Goes through the events as each FileCheck command would, and keeps track of the variables. */
#include "llgrep/lint/patterns.h"

/* What is known of a variable. A stage is the part of one command's checks from a label to the
 * next. The stages are numbered from 1, and the numbers go on from one command to the next. So a
 * binding of an earlier command need not be cleared. */
struct binding {
    const struct event *definition; /* This is NULL if -D gave the value. */
    const struct event *label;      /* the label above that definition, or NULL */
    size_t stage;                   /* the stage of that definition, or 0 if there has been none */
};

struct tracker {
    struct patterns *patterns;
    struct document *document;
    const struct prefixes *prefixes;
    const struct checker *checker;
    const struct checker *
        *enabled_by;           /* For each prefix, this has the last command that enabled it. */
    struct binding *bindings;  /* These are indexed by the number of a variable. */
    const struct event *label; /* the label that opens the current stage, or NULL */
    size_t first_stage, stage; /* the current command's first stage, and its current one */
};

static bool is_enabled(const struct tracker *tracker, const struct live_directive *directive) {
    return tracker->enabled_by[directive->prefix_index] == tracker->checker;
}

static void add_suspect(struct tracker *tracker, enum suspect_kind kind,
                        const struct event *event) {
    const struct binding *binding = &tracker->bindings[event->variable];
    VEC_PUSH(&tracker->patterns->suspects,
             (struct suspect){kind, event,
                              binding->stage >= tracker->first_stage ? binding->definition : NULL,
                              binding->label, tracker->checker});
}

/* FileCheck tries a `-NOT` only after it has matched the next directive, or the next group of
 * `-DAG`s. So the `-NOT` can use the variables that those define. */
static bool is_defined_in_time(const struct tracker *tracker, const struct event *use) {
    const directive_vec *directives = document_directives(tracker->document);
    const struct live_directive *last = use->directive;
    for (const struct live_directive *next = last + 1; next <= VEC_LAST(directives); next++) {
        if (!is_enabled(tracker, next))
            continue;
        if (last->kind == DIRECTIVE_DAG ? next->kind != DIRECTIVE_DAG : last->kind != DIRECTIVE_NOT)
            break;
        last = next;
    }
    for (const struct event *at = use + 1;
         at <= VEC_LAST(&tracker->patterns->events) && at->directive <= last; at++)
        if (at->kind == EVENT_DEFINITION && at->variable == use->variable &&
            at->directive->kind != DIRECTIVE_NOT && is_enabled(tracker, at->directive))
            return true;
    return false;
}

static bool is_defined_on_its_line(const struct tracker *tracker, const struct event *use) {
    for (const struct event *at = use;
         at-- > tracker->patterns->events.items && at->directive == use->directive;)
        if (at->kind == EVENT_DEFINITION && at->variable == use->variable)
            return true;
    return false;
}

static void follow_use(struct tracker *tracker, struct event *use) {
    const struct binding *binding = &tracker->bindings[use->variable];
    bool is_global = tracker->document->text.ptr[use->name.start] == '$';
    if (binding->stage == tracker->stage ||
        (use->directive->kind == DIRECTIVE_NOT &&
         (is_defined_on_its_line(tracker, use) || is_defined_in_time(tracker, use)))) {
        use->is_ever_set = true;
    } else if (binding->stage < tracker->first_stage ||
               (tracker->checker->scopes_variables && !is_global)) {
        add_suspect(tracker, SUSPECT_UNDEFINED, use);
    } else {
        use->is_ever_set = true;
        if (binding->definition && !is_global)
            add_suspect(tracker, SUSPECT_LEAKED, use);
    }
}

/* A `-NOT` that passes has matched nothing, and so defines nothing. */
static void follow_definition(struct tracker *tracker, struct event *definition) {
    struct binding *binding = &tracker->bindings[definition->variable];
    if (binding->stage == tracker->stage && binding->definition)
        add_suspect(tracker, SUSPECT_REDEFINED, definition);
    else
        definition->is_ever_fresh = true;
    if (definition->directive->kind != DIRECTIVE_NOT)
        *binding = (struct binding){definition, tracker->label, tracker->stage};
}

static void start_command(struct tracker *tracker, const struct checker *checker) {
    const struct prefixes *prefixes = tracker->prefixes;
    tracker->checker = checker;
    tracker->label = NULL;
    tracker->first_stage = ++tracker->stage;
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        tracker->enabled_by[prefixes->enabled.items[i].index] = checker;
    for (size_t i = checker->variables.start, index; i < checker->variables.end; i++) {
        struct str name = str_at(buf_str(&prefixes->variable_text), prefixes->variables.items[i]);
        bool is_numeric = str_take(&name, "#");
        if (map_find(&tracker->patterns->names, name, &index))
            tracker->bindings[2 * index + is_numeric] = (struct binding){.stage = tracker->stage};
    }
}

static void follow_command(struct tracker *tracker) {
    struct patterns *patterns = tracker->patterns;
    for (struct event *at = patterns->events.items; at <= VEC_LAST(&patterns->events); at++) {
        if (!is_enabled(tracker, at->directive))
            continue;
        if (at->kind == EVENT_USE) {
            follow_use(tracker, at);
        } else if (at->kind == EVENT_DEFINITION) {
            follow_definition(tracker, at);
        } else {
            tracker->label = at;
            tracker->stage++;
        }
    }
}

/* Whether `checker` must give the same suspects as `last`, which may be NULL. */
static bool repeats(const struct prefixes *prefixes, const struct checker *checker,
                    const struct checker *last) {
    size_t count = checker->prefixes.end - checker->prefixes.start;
    if (!last || last->variables.start < checker->variables.end ||
        last->scopes_variables != checker->scopes_variables ||
        last->prefixes.end - last->prefixes.start != count)
        return false;
    const struct enabled_prefix *enabled = prefixes->enabled.items;
    for (size_t i = 0; i < count; i++)
        if (enabled[checker->prefixes.start + i].index != enabled[last->prefixes.start + i].index)
            return false;
    return true;
}

void patterns_find_suspects(struct patterns *patterns, struct document *document) {
    const struct prefixes *prefixes = document_prefixes(document);
    patterns->suspects.len = 0;
    if (patterns->names.entries.len == 0)
        return;
    struct tracker tracker = {
        patterns, document, prefixes,
        .enabled_by = mem_alloc(prefixes->uses.entries.len, sizeof(const struct checker *)),
        .bindings = mem_alloc(2 * patterns->names.entries.len, sizeof *tracker.bindings)};
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (checker_judges_test(checker) && !repeats(prefixes, checker, tracker.checker)) {
            start_command(&tracker, checker);
            follow_command(&tracker);
        }
    }
    free(tracker.enabled_by);
    free(tracker.bindings);
}
