/* What the gates share: the file that they judge by, and their refusal to judge nothing. */
#ifndef LLGREP_GATE_GATE_H
#define LLGREP_GATE_GATE_H

#include "llgrep/base/status.h"
#include "llgrep/gate/report.h"
#include "llgrep/search/search.h"

struct gate {
    const char *file; /* the golden or the baseline */
    bool update;
    const char *update_command; /* the command line that would update the file */
    struct report report;
};

/* Fails, and says why, if the search had no file that the gate could judge. `wanted` is the set of
 * languages that the query reads. `narrowed` is "patch" or "change" if only that was searched, and
 * then having no file is no failure. Otherwise it is NULL. */
bool gate_check_coverage(const struct totals *totals, unsigned wanted, const char *narrowed);

/* Says that the gate's file, a `kind` such as "golden", is missing and how to make it. */
enum status gate_fail_missing(const struct gate *gate, const char *kind);

/* Says that there is no verdict, because the search had errors. */
enum status gate_refuse_verdict(const struct gate *gate);

/* --forbid: gives the verdict on a search for `query` that had no errors. Nothing may match. */
enum status forbid_judge(const struct gate *gate, struct str query, const struct totals *totals);

/* Does the same for --lint, and counts the findings of the set of rules `chosen`. */
enum status lint_judge(const struct gate *gate, unsigned chosen, const struct totals *totals);

#endif
