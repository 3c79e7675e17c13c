#include "llgrep/match/match.h"

const struct match_details indirect_match = {.is_indirect = true};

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
