#include "llgrep/gate/gate.h"

#include "llgrep/lint/rules.h"
#include "llgrep/os/diag.h"

enum status lint_judge(const struct gate *gate, unsigned chosen, const struct totals *totals) {
    struct buf counts = {0};
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(chosen, rule))
            buf_printf(&counts, "%s%zu %s", counts.len > 0 ? ", " : "", totals->findings[rule],
                       rules[rule].name);
    if (gate->report.mode != REPORT_NOTHING)
        diag_error("%zu finding%s in %zu of %zu file%s: %s", totals->rows, plural(totals->rows),
                   totals->matching_files, totals->eligible, plural(totals->eligible),
                   buf_string(&counts));
    buf_free(&counts);
    return totals->matching_files > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
}
