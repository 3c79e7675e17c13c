/* --fix: makes the fix of each finding whole, or not at all. */
#include "llgrep/edit/proposal.h"
#include "llgrep/lint/rules.h"

/* One splice of a fix. */
struct claim {
    const struct splice *splice;
    enum rule rule;
    size_t match; /* the index of its finding among the matches */
};

static int compare_claims(const void *left, const void *right) {
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->splice->old.start != b->splice->old.start)
        return compare_sizes(a->splice->old.start, b->splice->old.start);
    if (a->splice->old.end != b->splice->old.end)
        return compare_sizes(a->splice->old.end, b->splice->old.end);
    return compare_sizes(a->match, b->match);
}

/* `a` does not start after `b`. Two fixes may well share one splice. */
static bool collide(const struct splice *a, const struct splice *b) {
    return span_equal(a->old, b->old) ? !str_equal(a->new, b->new) : b->old.start < a->old.end;
}

/* Of two fixes that collide, the one of the later rule, or else the later one, has to wait for
 * another run. Returns a flag for each match, for the caller to free. */
static bool *find_waiting_fixes(const match_vec *matches) {
    VEC(struct claim) claims = {0};
    for (size_t i = 0; i < matches->len; i++) {
        const struct finding *finding = match_finding(&matches->items[i]);
        for (size_t j = 0; finding && j < finding->fix_count; j++)
            VEC_PUSH(&claims, (struct claim){&finding->fix[j], finding->rule, i});
    }
    VEC_SORT(&claims, compare_claims);
    bool *waits = mem_alloc(matches->len, sizeof *waits);
    for (size_t i = 0, last = NO_INDEX; i < claims.len; i++) {
        const struct claim *claim = &claims.items[i];
        if (waits[claim->match])
            continue;
        /* Several fixes may share the last splice, so each of them is asked. */
        for (size_t j = last; j < i && !waits[claim->match]; j++) {
            const struct claim *other = &claims.items[j];
            if (!waits[other->match] && collide(other->splice, claim->splice))
                waits[claim->rule < other->rule ? other->match : claim->match] = true;
        }
        if (!waits[claim->match] &&
            (last == NO_INDEX || !span_equal(claims.items[last].splice->old, claim->splice->old)))
            last = i;
    }
    free(claims.items);
    return waits;
}

void propose_fixes(struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    bool *waits = find_waiting_fixes(matches);
    const struct finding *last = NULL;
    for (size_t i = 0; i < matches->len; i++) {
        const struct finding *finding = match_finding(&matches->items[i]);
        /* Two terms may select the same rule. */
        if (!finding || (last && span_equal(last->span, finding->span) &&
                         strcmp(last->message, finding->message) == 0))
            continue;
        last = finding;
        if (finding->fix_count == 0 || waits[i])
            proposal_say(proposal, &proposal->notes, finding->span.start, "%s: %s [%s]",
                         waits[i] ? "its fix overlaps another, so run --fix again" : "no fix",
                         finding->message, rules[finding->rule].name);
        for (size_t j = 0; j < finding->fix_count && !waits[i]; j++)
            edits_add(&proposal->edits, finding->fix[j].old, finding->fix[j].new);
    }
    free(waits);
}
