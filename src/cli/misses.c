#include "llgrep/cli/misses.h"

#include "llgrep/os/diag.h"

static bool may_hold_in_mlir(const struct step *step) {
    if (step->kind == QUERY_TERM) {
        const struct term *term = step->term;
        unsigned languages = term->inst ? term->inst->languages : fields[term->field].languages;
        return languages == 0 || (languages >> LANGUAGE_MLIR & 1) != 0;
    }
    if (step->kind == QUERY_NOT)
        return true;
    size_t holding = 0;
    for (size_t i = 0; i < step->operands.len; i++)
        holding += may_hold_in_mlir(step->operands.items[i]);
    return step->kind == QUERY_OR ? holding > 0 : holding == step->operands.len;
}

/* A gate that says "none" or "only these" gets the note whatever it has found. With -t or --lit,
 * the user has chosen the files, and needs no reminder. */
static void note_mlir_left_out(const struct options *options, const struct search *search,
                               bool has_matches) {
    const struct filter *filter = search->inputs->filter;
    enum action action = options->action.kind;
    if (!*search->inputs->left_out_mlir || filter->types || filter->lit ||
        (has_matches && action != ACTION_FORBID && action != ACTION_LINT) ||
        !may_hold_in_mlir(search->plan->root))
        return;
    diag_note("the .mlir files were left out; to take them too, add %s",
              search->plan->rules ? "--lit" : "-t ll -t mir -t mlir");
}

/* Explains why a query of one term, written as it would be for grep, has found nothing. */
static void note_grep_habit(const struct plan *plan) {
    const struct term *term = plan->root->term;
    if (plan->root->kind != QUERY_TERM || term->kind != VALUE_PLAIN)
        return;
    struct str query = buf_str(&plan->normal_form);
    struct str value = str_from(query, str_find_char(query, 0, ':') + 1);
    enum value_meaning meaning = fields[term->field].meaning;
    if (meaning == MEANS_NAME && str_starts(value, "@llvm.") && !str_has_char(value, '*'))
        diag_note("a name must match whole; for the overloads of an intrinsic, write '%.*s%s*'",
                  STR_ARG(value), str_ends(value, ".") ? "" : ".");
    else if (meaning == MEANS_WORDS && str_contains(value, ".*") && !str_has_char(value, '/'))
        diag_note("* is a wildcard within one word; for a regex, write '%s:/%.*s/'",
                  fields[term->field].name, STR_ARG(value));
}

void note_misses(const struct options *options, const struct search *search,
                 const struct totals *totals) {
    if (!search->plan || options->output.quiet)
        return;
    bool has_matches = totals->matching_files > 0;
    if (!search->plan->needs_dumps)
        note_mlir_left_out(options, search, has_matches);
    /* For a gate, finding nothing is what is hoped for. */
    if (has_matches || totals->eligible == 0 || options_is_gate(options))
        return;
    if (options->query.transitions && totals->dumps > 0)
        diag_note("no dump has a match. To see what the first pass removes, the log must start "
                  "with the input, as one of -print-changed or --mlir-print-ir-before-all does");
    else
        note_grep_habit(search->plan);
}
