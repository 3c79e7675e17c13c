#include "llgrep/match/match.h"

#include "llgrep/base/lines.h"
#include "llgrep/lint/linter.h"

const struct match_details indirect_match = {.is_indirect = true};

/* Of the findings on one line, the least is shown. */
static int compare_findings(const struct finding *a, const struct finding *b) {
    if (a->rule != b->rule)
        return compare_sizes(a->rule, b->rule);
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    return strcmp(a->message, b->message);
}

static int compare_matches(const void *left, const void *right) {
    const struct match *a = left;
    const struct match *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    if (a->span.end != b->span.end)
        return compare_sizes(a->span.end, b->span.end);
    if (!a->term || !b->term)
        return compare_sizes(a->term == NULL, b->term == NULL);
    if (a->term->field != b->term->field)
        return compare_sizes(fields[a->term->field].precedence, fields[b->term->field].precedence);
    if (a->term == b->term && match_finding(a))
        return compare_findings(match_finding(a), match_finding(b));
    return compare_sizes(a->term->number, b->term->number);
}

void matches_sort(match_vec *matches) {
    size_t count = matches->len;
    size_t rising = 1;
    while (rising < count &&
           compare_matches(&matches->items[rising - 1], &matches->items[rising]) < 0)
        rising++;
    if (rising >= count)
        return;

    VEC_SORT(matches, compare_matches);
    matches->len = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_matches(VEC_LAST(matches), &matches->items[i]) != 0)
            matches->items[matches->len++] = matches->items[i];
}

void matches_fold_findings(match_vec *matches, struct str text, const struct term *term) {
    struct match *items = matches->items;
    size_t kept = 0;
    size_t shown = 0;    /* the index of the last finding that was kept */
    size_t line_end = 0; /* where the line of that finding ends */
    for (size_t i = 0; i < matches->len; i++) {
        struct match match = items[i];
        if (match.term == term && match.span.start < line_end) {
            if (compare_findings(match_finding(&items[shown]), match_finding(&match)) <= 0)
                continue;
            memmove(&items[shown], &items[shown + 1], (--kept - shown) * sizeof *items);
        }
        if (match.term == term) {
            shown = kept;
            line_end = line_after(text, match.span.start);
        }
        items[kept++] = match;
    }
    matches->len = kept;
}

void matches_copy(match_vec *out, const match_vec *matches, struct span within) {
    for (size_t i = matches_first_from(matches, within.start);
         i < matches->len && matches->items[i].span.start < within.end; i++)
        VEC_PUSH(out, matches->items[i]);
}
