/* An instruction and the check for it must go or stay together, or the test breaks. Checks describe
 * the output, so the text does not say which one is for which instruction. All that one term
 * selects in one function therefore shares its fate. */
#include "llgrep/edit/delete/deleter.h"

struct member {
    size_t function; /* This is the offset of its function, or NO_INDEX. */
    const struct thing *thing;
};

static int compare_groups(const struct member *a, const struct member *b) {
    return a->function != b->function
               ? compare_sizes(a->function, b->function)
               : compare_sizes((uintptr_t)a->thing->term, (uintptr_t)b->thing->term);
}

static int compare_members(const void *left, const void *right) {
    const struct member *a = left;
    const struct member *b = right;
    int order = compare_groups(a, b);
    return order != 0 ? order : compare_sizes(a->thing->span.start, b->thing->span.start);
}

static const struct function *function_of(struct deleter *deleter, const struct thing *thing) {
    return outline_function_at(document_skeleton(deleter->document), thing->span.start);
}

/* If either of the two stays, so does the other. */
static void tie(struct deleter *deleter, const struct thing *a, const struct thing *b) {
    struct reason reason = {"may belong with what stays", str_of("it"), b->span.start};
    deleter_add_need(deleter, (size_t)(a - deleter->things.items), reason);
    reason.offset = a->span.start;
    deleter_add_need(deleter, (size_t)(b - deleter->things.items), reason);
}

/* Ties the members together, if there are both checks and instructions among them. */
static void tie_group(struct deleter *deleter, const struct member *members, size_t count) {
    const struct thing *check = NULL;
    const struct thing *code = NULL;
    for (size_t i = count; i-- > 0;)
        *(members[i].thing->is_output ? &check : &code) = members[i].thing;
    for (size_t i = 0; check && code && i < count; i++)
        tie(deleter, members[i].thing, members[i].thing->is_output ? code : check);
}

void delete_pair_checks(struct deleter *deleter) {
    VEC(struct member) members = {0};
    for (size_t i = 0; deleter->proposal->with_checks && i < deleter->things.len; i++) {
        const struct thing *thing = &deleter->things.items[i];
        if (!thing->is_output && thing->kind != THING_INSTRUCTION)
            continue;
        const struct function *function = function_of(deleter, thing);
        VEC_PUSH(&members, (struct member){function ? function->code.start : NO_INDEX, thing});
    }
    VEC_SORT(&members, compare_members);
    for (size_t start = 0, end = 0; start < members.len; start = end) {
        while (end < members.len && compare_groups(&members.items[start], &members.items[end]) == 0)
            end++;
        tie_group(deleter, &members.items[start], end - start);
    }
    free(members.items);
}

static bool has_checks(struct deleter *deleter, const struct function *function) {
    const directive_vec *directives = document_directives(deleter->document);
    return VEC_COUNT_BELOW(directives, prefix.start, function->extent.start) <
           VEC_COUNT_BELOW(directives, prefix.start, function->extent.end);
}

/* `unused:` asks about the code, so it matches in no check even with --with-checks. */
void delete_note_unpaired(struct deleter *deleter) {
    struct proposal *proposal = deleter->proposal;
    for (size_t i = 0; proposal->with_checks && i < deleter->things.len; i++) {
        const struct thing *thing = &deleter->things.items[i];
        if (thing->kind != THING_INSTRUCTION || thing->stays.what || thing->term->sees_checks)
            continue;
        const struct function *function = function_of(deleter, thing);
        if (function && has_checks(deleter, function)) {
            proposal_say(proposal, &proposal->notes, thing->selected_at,
                         "%s: selects no checks, so any check for this instruction stays",
                         fields[thing->term->field].name);
            return;
        }
    }
}
