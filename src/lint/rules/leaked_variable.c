/* A variable keeps its value from one label to the next. If it stands for a local value, a use in
 * a later function passes only because two values happen to have the same name. */
#include "llgrep/lint/places.h"
#include "llgrep/lint/rules/all.h"

struct search {
    struct linter *linter;
    bool has_functions;
    struct map functions; /* The names that the file's code has before a parenthesis. */
    /* One definition has many suspects, so the last answer of `defines_local` is kept. */
    const struct event *definition;
    bool is_local;
};

static void find_functions(struct search *search) {
    struct str text = search->linter->text;
    search->has_functions = true;
    for (size_t at = 0; (at = str_find_char(text, at, '(')) < text.len; at++)
        map_put(&search->functions, str_slice(text, str_skip_back(text, at, CHAR_NAME), at));
}

/* In assembly, a function's label looks like any other: `f:`, `_f:` or `{{^}}f:`. */
static bool labels_function(struct search *search, struct str pattern) {
    if (!search->has_functions)
        find_functions(search);
    pattern = str_trim(pattern);
    str_take(&pattern, "{{^}}");
    struct str name = str_upto(pattern, str_skip(pattern, 0, CHAR_NAME));
    return name.len > 0 && (name.len == pattern.len || char_in(pattern.ptr[name.len], ":(")) &&
           (map_get(&search->functions, name) ||
            (str_take(&name, "_") && map_get(&search->functions, name)));
}

/* A label may also stand for a block, or for the same function in another dump. */
static bool is_function_label(struct search *search, const struct event *label,
                              const struct checker *checker) {
    struct str pattern = str_at(search->linter->text, label->directive->pattern);
    return opens_function(pattern) ||
           (checker->input == LANGUAGE_OTHER && labels_function(search, pattern));
}

static bool crosses_function(struct search *search, const struct suspect *suspect) {
    struct str text = search->linter->text;
    struct str own =
        suspect->label ? str_trim(str_at(text, suspect->label->directive->pattern)) : str_of("");
    for (const struct event *at = suspect->event; at > suspect->definition; at--)
        if (at->kind == EVENT_LABEL &&
            linter_is_read_by(search->linter, suspect->checker, at->directive) &&
            is_function_label(search, at, suspect->checker))
            return !str_equal(own, str_trim(str_at(text, at->directive->pattern)));
    return false;
}

/* A register that is first seen in an address holds an argument, and is the same in each function.
 */
static bool defines_local(struct linter *linter, const struct suspect *suspect) {
    if (event_is_numeric(suspect->definition))
        return false;
    struct place place = place_of_variable(linter, suspect->definition, suspect->checker);
    return place.kind == PLACE_VALUE ||
           (place.kind == PLACE_REGISTER && place.role != PLACE_OPERAND);
}

static bool is_leak(struct search *search, const struct suspect *suspect) {
    if (search->definition != suspect->definition)
        search->is_local = defines_local(search->linter, suspect);
    search->definition = suspect->definition;
    return search->is_local && crosses_function(search, suspect) &&
           !place_of_variable(search->linter, suspect->event, suspect->checker).is_type;
}

void lint_leaked_variables(struct linter *linter) {
    const suspect_vec *suspects = linter_suspects(linter);
    struct search search = {.linter = linter};
    /* A command that llgrep cannot see in full may enable the line with the definition. */
    for (size_t i = 0; i < suspects->len && document_prefixes(linter->document)->certain; i++) {
        const struct suspect *suspect = &suspects->items[i];
        if (suspect->kind == SUSPECT_LEAKED && is_leak(&search, suspect))
            linter_report(linter, RULE_LEAKED_VARIABLE, suspect->event->name,
                          "'%.*s' was defined for another function, on line %zu, so this checks "
                          "only that the two have a name in common",
                          STR_ARG(str_at(linter->text, suspect->event->name)),
                          linter_line_number(linter, suspect->definition->name.start));
    }
    map_free(&search.functions);
}
