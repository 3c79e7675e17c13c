/* Goes through the mentions as each FileCheck command would, and keeps track of the variables. */
#include "llgrep/lint/patterns.h"

/* What is known of a variable. A region is the part of one command's checks under one label, and
 * the regions of all commands are numbered from 1 without a break. */
struct binding {
    const struct mention *definition; /* NULL if -D gave the value */
    const struct mention *label;      /* the one above that definition, or NULL */
    size_t region;                    /* of that definition; 0 if there has been none */
};

struct follower {
    struct patterns *patterns;
    struct document *document;
    const struct prefixes *prefixes;
    const struct checker *checker;
    const struct checker **enabled_by; /* by the index of a prefix: the last command that has it */
    struct binding *bindings;          /* by the number of a variable */
    const struct mention *label;       /* that of the current region, or NULL */
    size_t first_region, region;       /* of the current command */
};

static bool is_enabled(const struct follower *follower, const struct live_directive *directive) {
    return follower->enabled_by[directive->prefix_index] == follower->checker;
}

static void add_suspect(struct follower *follower, enum suspect_kind kind,
                        const struct mention *mention) {
    const struct binding *binding = &follower->bindings[mention->variable];
    VEC_PUSH(
        &follower->patterns->suspects,
        (struct suspect){kind, mention,
                         binding->region >= follower->first_region ? binding->definition : NULL,
                         binding->label, follower->checker});
}

/* FileCheck tries a `-NOT` only after it has matched the directive, or the group of `-DAG`s, that
 * follows. So the `-NOT` can use what those define, as it can what its own line does. */
static bool is_defined_in_time(const struct follower *follower, const struct mention *use) {
    const directive_vec *directives = document_directives(follower->document);
    const struct live_directive *last = use->directive;
    for (const struct live_directive *next = last + 1; next <= VEC_LAST(directives); next++) {
        if (!is_enabled(follower, next))
            continue;
        if (last->kind == DIRECTIVE_DAG ? next->kind != DIRECTIVE_DAG : last->kind != DIRECTIVE_NOT)
            break;
        last = next;
    }
    for (const struct mention *at = use + 1;
         at <= VEC_LAST(&follower->patterns->mentions) && at->directive <= last; at++)
        if (at->kind == MENTION_DEFINITION && at->variable == use->variable &&
            at->directive->kind != DIRECTIVE_NOT && is_enabled(follower, at->directive))
            return true;
    return false;
}

static bool is_defined_on_its_line(const struct follower *follower, const struct mention *use) {
    for (const struct mention *at = use;
         at-- > follower->patterns->mentions.items && at->directive == use->directive;)
        if (at->kind == MENTION_DEFINITION && at->variable == use->variable)
            return true;
    return false;
}

static void follow_use(struct follower *follower, struct mention *use) {
    const struct binding *binding = &follower->bindings[use->variable];
    bool is_global = follower->document->text.ptr[use->name.start] == '$';
    if (binding->region == follower->region ||
        (use->directive->kind == DIRECTIVE_NOT &&
         (is_defined_on_its_line(follower, use) || is_defined_in_time(follower, use)))) {
        use->is_ever_set = true;
    } else if (binding->region < follower->first_region ||
               (follower->checker->scopes_variables && !is_global)) {
        add_suspect(follower, SUSPECT_UNDEFINED, use);
    } else {
        use->is_ever_set = true;
        if (binding->definition && !is_global)
            add_suspect(follower, SUSPECT_LEAKED, use);
    }
}

/* A `-NOT` that passes has matched nothing, and so defines nothing. */
static void follow_definition(struct follower *follower, struct mention *definition) {
    struct binding *binding = &follower->bindings[definition->variable];
    if (binding->region == follower->region && binding->definition)
        add_suspect(follower, SUSPECT_REDEFINED, definition);
    else
        definition->is_ever_fresh = true;
    if (definition->directive->kind != DIRECTIVE_NOT)
        *binding = (struct binding){definition, follower->label, follower->region};
}

static void start_command(struct follower *follower, const struct checker *checker) {
    const struct prefixes *prefixes = follower->prefixes;
    follower->checker = checker;
    follower->label = NULL;
    follower->first_region = ++follower->region;
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        follower->enabled_by[prefixes->enabled.items[i].index] = checker;
    for (size_t i = checker->variables.start, index; i < checker->variables.end; i++) {
        struct str name = str_at(buf_str(&prefixes->variable_text), prefixes->variables.items[i]);
        bool is_numeric = str_take(&name, "#");
        if (map_find(&follower->patterns->names, name, &index))
            follower->bindings[2 * index + is_numeric] =
                (struct binding){.region = follower->region};
    }
}

static void follow_command(struct follower *follower) {
    struct patterns *patterns = follower->patterns;
    for (struct mention *at = patterns->mentions.items; at <= VEC_LAST(&patterns->mentions); at++) {
        if (!is_enabled(follower, at->directive))
            continue;
        if (at->kind == MENTION_USE) {
            follow_use(follower, at);
        } else if (at->kind == MENTION_DEFINITION) {
            follow_definition(follower, at);
        } else {
            follower->label = at;
            follower->region++;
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

void patterns_follow(struct patterns *patterns, struct document *document) {
    const struct prefixes *prefixes = document_prefixes(document);
    patterns->suspects.len = 0;
    if (patterns->names.entries.len == 0)
        return;
    struct follower follower = {
        patterns, document, prefixes,
        .enabled_by = mem_alloc(prefixes->uses.entries.len, sizeof(const struct checker *)),
        .bindings = mem_alloc(2 * patterns->names.entries.len, sizeof *follower.bindings)};
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (checker_judges_test(checker) && !repeats(prefixes, checker, follower.checker)) {
            start_command(&follower, checker);
            follow_command(&follower);
        }
    }
    free(follower.enabled_by);
    free(follower.bindings);
}
