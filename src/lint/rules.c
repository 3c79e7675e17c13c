#include "llgrep/lint/rules.h"

#include "llgrep/lint/rules/all.h"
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
    [RULE_BAD_PATTERN] = {"bad-pattern", "A directive that FileCheck rejects",
                          "Correct it, and find out why the test has not been failing.",
                          lint_bad_patterns},
    [RULE_NO_FILECHECK] = {"no-filecheck", "Checks that no FileCheck reads",
                           "Pipe the output into FileCheck, or delete the checks.",
                           lint_missing_filecheck},
    [RULE_UNDEFINED_VARIABLE] = {"undefined-variable",
                                 "A use of a FileCheck variable that nothing defines",
                                 "Correct the name, or define the variable.",
                                 lint_undefined_variables},
    [RULE_REDEFINED_VARIABLE] =
        {"redefined-variable",
         "A variable that is defined again where a value is used, so that anything matches",
         "Make it a use, as in [[A]].", lint_redefined_variables},
    [RULE_LEAKED_VARIABLE] = {"leaked-variable",
                              "A local value's variable that is used in a later function",
                              "Define the variable under this label.", lint_leaked_variables},
    [RULE_BARE_REGEX] = {"bare-regex",
                         "A regex outside {{...}}, which FileCheck takes as plain text",
                         "Put the regex in double braces, and run the test.", lint_bare_regexes},
    [RULE_UNVERIFIED] = {"unverified", "An expected diagnostic that no command verifies",
                         "Add -verify or -verify-diagnostics, or delete the comment.",
                         lint_unverified},
    [RULE_UNUSED_ALLOW] = {"unused-allow", "An allow comment that silences nothing", "Delete it.",
                           lint_unused_allows},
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
