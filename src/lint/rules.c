#include "llgrep/lint/rules.h"

#include "llgrep/os/diag.h"

const struct rule_info rules[RULE_COUNT] = {
    [RULE_TYPO] = {"typo", "A near miss of a FileCheck directive or of a lit keyword",
                   "Correct the spelling, and run the test: the line has never been checked.",
                   lint_typos},
    [RULE_DEAD_PREFIX] = {"dead-prefix", "A directive whose prefix no FileCheck command enables",
                          "Enable the prefix on a RUN line, or delete its lines.",
                          lint_dead_prefixes},
    [RULE_UNUSED_PREFIX] = {"unused-prefix", "A prefix that is enabled, and that no directive has",
                            "Remove it from the RUN line, or write its checks.",
                            lint_unused_prefixes},
    [RULE_UNCHECKED_FUNCTION] =
        {"unchecked-function", "A function that some RUN line does not check, in a generated test",
         "Give that RUN line a prefix of its own, and generate the checks again.",
         lint_unchecked_functions},
    [RULE_TMP_CLASH] = {"tmp-clash", "A value named %tmpN, where [[TMPN]] stands for another value",
                        "Rename the value, and generate the checks again.", lint_tmp_clashes},
    [RULE_UNDEFINED_ATTRIBUTES] = {"undefined-attributes", "A #N without an attribute group",
                                   "Remove it, since LLVM ignores it, or restore the group.",
                                   lint_undefined_attributes},
};

enum rule rule_named(struct str name) {
    enum rule rule = 0;
    while (rule < RULE_COUNT && !str_is(name, rules[rule].name))
        rule++;
    return rule;
}

void rules_list(struct buf *out) {
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        buf_printf(out, "%s%s", rule > 0 ? ", " : "", rules[rule].name);
}

static bool refuse_name(struct str name) {
    struct buf names = {0};
    rules_list(&names);
    diag_error("--lint: no rule is called '%.*s'; the rules are %s", STR_ARG(name),
               buf_string(&names));
    buf_free(&names);
    return false;
}

/* list = item { "," item }
 * item = [ "-" ] ( "all" | rule ) */
bool rules_choose(struct str list, unsigned *set) {
    *set = 0;
    for (struct str name, rest = list; str_take_field(&rest, ',', &name);) {
        name = str_trim(name);
        bool is_removed = str_take(&name, "-");
        if (!str_is(name, "all") && rule_named(name) == RULE_COUNT)
            return refuse_name(name);
        unsigned named = str_is(name, "all") ? ALL_RULES : 1U << rule_named(name);
        *set = is_removed ? *set & ~named : *set | named;
    }
    return *set != 0 || diag_error("--lint=%.*s leaves no rule; for all but some, write "
                                   "--lint=all,-RULE",
                                   STR_ARG(list));
}

static int compare_findings(const void *left, const void *right) {
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    return a->rule != b->rule ? compare_sizes(a->rule, b->rule) : strcmp(a->message, b->message);
}

/* A RUN line with `%if` is read once for each outcome, which can repeat a finding. */
static void sort_without_repeats(finding_vec *findings) {
    VEC_SORT(findings, compare_findings);
    size_t count = findings->len;
    findings->len = MIN(count, 1);
    for (size_t i = 1; i < count; i++)
        if (compare_findings(VEC_LAST(findings), &findings->items[i]) != 0)
            findings->items[findings->len++] = findings->items[i];
}

const finding_vec *lint_document(struct linter *linter, struct document *document,
                                 struct arena *arena, unsigned wanted) {
    linter_open(linter, document, arena);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(wanted, rule))
            rules[rule].find(linter);
    sort_without_repeats(&linter->findings);
    return &linter->findings;
}
