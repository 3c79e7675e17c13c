#include "llgrep/gate/gate.h"

#include "llgrep/os/diag.h"

enum status forbid_judge(const struct gate *gate, struct str query, const struct totals *totals) {
    if (totals->matching_files == 0)
        return STATUS_SUCCESS;
    if (gate->report.mode != REPORT_NOTHING)
        diag_error("%.*s is forbidden, and matches %zu row%s in %zu file%s", STR_ARG(query),
                   totals->rows, plural(totals->rows), totals->matching_files,
                   plural(totals->matching_files));
    return STATUS_FAILURE;
}
