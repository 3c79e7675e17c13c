/* --fix: makes the fix of each finding whole, or not at all. */
#include "llgrep/edit/proposal.h"
#include "llgrep/lint/rules.h"

struct repair {
    const struct finding *finding;
    bool waits; /* Its fix collides with another, and has to wait for the next run. */
};
typedef VEC(struct repair) repair_vec;

/* One splice of a repair. */
struct claim {
    const struct splice *splice;
    struct repair *repair;
};

static int compare_claims(const void *left, const void *right) {
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->splice->old.start != b->splice->old.start)
        return compare_sizes(a->splice->old.start, b->splice->old.start);
    if (a->splice->old.end != b->splice->old.end)
        return compare_sizes(a->splice->old.end, b->splice->old.end);
    return (a->repair > b->repair) - (a->repair < b->repair);
}

/* Of two fixes that collide, that of the later rule waits. Within one rule, the later fix waits. */
static void settle_collisions(repair_vec *repairs) {
    VEC(struct claim) claims = {0};
    for (struct repair *repair = repairs->items; repair != VEC_END(repairs); repair++)
        for (size_t i = 0; i < repair->finding->fix_count; i++)
            VEC_PUSH(&claims, (struct claim){&repair->finding->fix[i], repair});
    VEC_SORT(&claims, compare_claims);
    /* `last` is the index of the first claim on the span that was granted last. */
    for (size_t i = 0, last = 0; i < claims.len; i++) {
        struct repair *repair = claims.items[i].repair;
        for (size_t j = last; j < i && !repair->waits; j++) {
            struct repair *other = claims.items[j].repair;
            if (!other->waits && splices_collide(*claims.items[j].splice, *claims.items[i].splice))
                (repair->finding->rule < other->finding->rule ? other : repair)->waits = true;
        }
        if (!repair->waits &&
            !span_equal(claims.items[last].splice->old, claims.items[i].splice->old))
            last = i;
    }
    free(claims.items);
}

static void note(struct proposal *proposal, const char *what, const struct finding *finding) {
    proposal_say(proposal, &proposal->notes, finding->span.start, "%s: %s [%s]", what,
                 finding->message, rules[finding->rule].name);
}

void propose_fixes(struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    repair_vec repairs = {0};
    VEC_RESERVE(&repairs, matches->len);
    const struct finding *last = NULL;
    for (size_t i = 0; i < matches->len; i++) {
        const struct finding *finding = match_finding(&matches->items[i]);
        /* Two terms may select the same rule. */
        if (!finding || (last && span_equal(last->span, finding->span) &&
                         strcmp(last->message, finding->message) == 0))
            continue;
        last = finding;
        /* Neighbours may have one fix between them, as the unused prefixes of a list do. */
        if (finding->fix_count == 0)
            note(proposal, "no fix", finding);
        else if (repairs.len == 0 || VEC_LAST(&repairs)->finding->fix != finding->fix)
            VEC_PUSH(&repairs, (struct repair){.finding = finding});
    }
    settle_collisions(&repairs);
    for (size_t i = 0; i < repairs.len; i++) {
        const struct finding *finding = repairs.items[i].finding;
        if (repairs.items[i].waits)
            note(proposal, "its fix overlaps another, so run --fix again", finding);
        for (size_t j = 0; j < finding->fix_count && !repairs.items[i].waits; j++)
            edits_add(&proposal->edits, finding->fix[j].old, finding->fix[j].new);
    }
    free(repairs.items);
}
