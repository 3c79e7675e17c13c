#include "llgrep/lint/unjudged.h"

#include "llgrep/base/quote.h"

enum {
    MOST_LISTED = 20
};

void unjudged_count(struct unjudged *unjudged, struct document *document) {
    const struct prefixes *prefixes = document_prefixes(document);
    if (prefixes->certain || document_script(document)->commands.len == 0)
        return;
    unjudged->tests++;
    for (size_t i = 0; i < prefixes->unknown.entries.len; i++)
        ++*map_put(&unjudged->substitutions, map_key(&prefixes->unknown, i));
}

void unjudged_add(struct unjudged *total, const struct unjudged *part) {
    total->tests += part->tests;
    for (size_t i = 0; i < part->substitutions.entries.len; i++)
        *map_put(&total->substitutions, map_key(&part->substitutions, i)) +=
            part->substitutions.entries.items[i].value;
}

struct tally {
    struct str name;
    size_t tests;
};

static int compare_tallies(const void *left, const void *right) {
    const struct tally *a = left;
    const struct tally *b = right;
    return a->tests != b->tests ? compare_sizes(b->tests, a->tests) : str_compare(a->name, b->name);
}

void unjudged_describe(struct buf *out, const struct unjudged *unjudged) {
    if (unjudged->tests == 0)
        return;
    buf_printf(out,
               "llgrep: %zu test%s not fully judged, since a substitution or a script may hide "
               "FileCheck or its options\n",
               unjudged->tests, unjudged->tests == 1 ? " was" : "s were");
    const struct map *names = &unjudged->substitutions;
    VEC(struct tally) tallies = {0};
    for (size_t i = 0; i < names->entries.len; i++)
        VEC_PUSH(&tallies, (struct tally){map_key(names, i), names->entries.items[i].value});
    VEC_SORT(&tallies, compare_tallies);
    for (size_t i = 0; i < MIN(tallies.len, MOST_LISTED); i++) {
        buf_add_string(out, i == 0 ? "llgrep: define these with -D NAME=TEXT: " : ", ");
        quote_controls(out, tallies.items[i].name);
        buf_printf(out, " (%zu test%s)", tallies.items[i].tests, plural(tallies.items[i].tests));
    }
    if (tallies.len > MOST_LISTED)
        buf_printf(out, ", and %zu more", tallies.len - MOST_LISTED);
    buf_add_string(out, tallies.len > 0 ? "\n" : "");
    free(tallies.items);
}
