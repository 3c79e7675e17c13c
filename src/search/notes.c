/* The notes that sum up a search, and say why it may have missed something. */
#include "llgrep/search/search.h"

#include "llgrep/os/diag.h"

enum {
    MOST_NEAR_NAMES = 3
};

static void note_unstructured(const struct plan *plan, const struct totals *totals) {
    size_t count = totals->unstructured;
    const char *name = plan->structural;
    const char *kind = name && strcmp(name, "func") == 0 ? "()" : ":";
    bool reads_mlir = (plan->languages >> LANGUAGE_MLIR & 1) != 0;
    if (count > 0 && plan->languages & LLVM_LANGUAGES)
        diag_note("%s%s needs %s, and finds nothing in the %zu file%s in another language; "
                  "refs: and code: work there, and --lang=ll reads any file as IR",
                  name, kind, reads_mlir ? "IR, MIR or MLIR" : "IR or MIR", count, plural(count));
    else if (count > 0 && count == totals->eligible) /* A walk for MLIR takes IR too. */
        diag_note("the query is for MLIR, and finds nothing in the %zu file%s in another language; "
                  "-t mlir walks .mlir files, and --lang=mlir reads any file as MLIR",
                  count, plural(count));
}

static void note_unparsed(const struct totals *totals) {
    if (totals->unparsed > 0)
        diag_note(
            "%zu instruction%s with the pattern's opcode could not be parsed; the first is at "
            "%.*s",
            totals->unparsed, plural(totals->unparsed), STR_ARG(buf_str(&totals->first_unparsed)));
}

static bool asks_for_attributes(const struct plan *plan) {
    for (size_t i = 0; i < plan->terms.len; i++) {
        const struct term *term = plan->terms.items[i]->term;
        if (term->field == FIELD_ATTR || (term->inst && term->inst->asks_for_attributes))
            return true;
    }
    return false;
}

static void note_dumps(const struct plan *plan, const struct totals *totals) {
    if (totals->function_dumps > 0 && asks_for_attributes(plan))
        diag_note(
            "the dump of one function does not define groups such as #0, so the attributes of "
            "calls, and those that are strings, are not seen there; a log of "
            "-print-module-scope has them all");
    if (totals->first_dumps > 0)
        diag_note("the query holds in the first dump of %zu function%s, so it may have held in the "
                  "input, before any pass; a log of -print-changed or --mlir-print-ir-before-all "
                  "starts with the input",
                  totals->first_dumps, plural(totals->first_dumps));
}

struct near_name {
    struct str name;
    size_t distance;
};

static int compare_near_names(const void *left, const void *right) {
    const struct near_name *a = left;
    const struct near_name *b = right;
    return a->distance != b->distance ? compare_sizes(a->distance, b->distance)
                                      : str_compare(a->name, b->name);
}

/* A name is near if it holds the value, or if a slip in every third letter would make it the value.
 * `pass:` ignores case, so one spelling of each name is enough. */
static void add_near_names(struct buf *out, const struct map *names, const char *value) {
    VEC(struct near_name) near = {0};
    for (size_t i = 0; i < names->entries.len; i++) {
        char *name = str_copy(map_key(names, i));
        size_t distance = str_distance(str_of(value), str_of(name));
        if (strcasestr(name, value) || distance <= MIN(strlen(value), 24) / 3)
            VEC_PUSH(&near, (struct near_name){map_key(names, i), distance});
        free(name);
    }
    VEC_SORT(&near, compare_near_names);
    for (size_t i = 0, count = 0; i < near.len && count < MOST_NEAR_NAMES; i++) {
        bool is_new = true;
        for (size_t j = 0; j < i; j++)
            is_new &= !str_equal_caseless(near.items[j].name, near.items[i].name);
        if (is_new)
            buf_printf(out, "%s'%.*s'", count++ > 0 ? ", " : "", STR_ARG(near.items[i].name));
    }
    free(near.items);
}

static void note_unknown_pass(const struct term *term, const struct map *names) {
    struct engine engine = {0};
    bool is_known = false;
    for (size_t i = 0; i < names->entries.len && !is_known; i++)
        is_known = pattern_matches(&term->pattern, &engine, map_key(names, i));
    engine_free(&engine);
    if (is_known)
        return;
    struct buf near = {0};
    add_near_names(&near, names, term->value);
    if (near.len > 0)
        diag_note("no banner names the pass '%s'; the nearest names are %s", term->value,
                  buf_string(&near));
    else
        diag_note("no banner names the pass '%s'; to list those that there are, use "
                  "--format=names 'pass:*'",
                  term->value);
    buf_free(&near);
}

void search_sum_up(const struct plan *plan, const struct totals *totals, bool stopped_early) {
    note_unstructured(plan, totals);
    if (stopped_early)
        return;
    note_unparsed(totals);
    note_dumps(plan, totals);
    for (size_t i = 0; i < plan->terms.len && totals->dumps > 0; i++)
        if (plan->terms.items[i]->term->field == FIELD_PASS)
            note_unknown_pass(plan->terms.items[i]->term, &totals->passes);
}
