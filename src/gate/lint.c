#include "llgrep/gate/gate.h"

#include "llgrep/lint/rules.h"
#include "llgrep/os/diag.h"

enum status lint_judge(const struct gate *gate, unsigned chosen, const struct totals *totals) {
    /* With --lint=all, a count of 0 for each of the other rules would bury the few that matter. */
    bool lists_zeros = chosen != ALL_RULES;
    struct buf counts = {0};
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(chosen, rule) && (lists_zeros || totals->findings[rule] > 0))
            buf_printf(&counts, "%s%zu %s", counts.len > 0 ? ", " : ": ", totals->findings[rule],
                       rules[rule].name);
    if (gate->report.mode != REPORT_NOTHING)
        diag_error("%zu finding%s in %zu of %zu file%s%s", totals->rows, plural(totals->rows),
                   totals->matching_files, totals->eligible, plural(totals->eligible),
                   buf_string(&counts));
    buf_free(&counts);
    return totals->matching_files > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
}
