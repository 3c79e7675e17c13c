#include "llgrep/gate/gate.h"

#include "llgrep/os/diag.h"

bool gate_check_coverage(const struct totals *totals, unsigned wanted, const char *narrowed) {
    if (totals->eligible > 0 && totals->unstructured == totals->eligible && !narrowed)
        return diag_error("no file is %s, so the gate cannot judge any",
                          wanted & LLVM_LANGUAGES ? "IR or MIR" : "MLIR");
    if (totals->eligible > 0) {
        if (totals->bytes + totals->unread == 0 && !narrowed)
            diag_note("every file that the gate searched is empty");
        return true;
    }
    if (!narrowed)
        return diag_error(totals->files ? "the query's path: terms exclude every file"
                                        : "there is no file to search");
    if (totals->files > 0)
        diag_note("the query's path: terms exclude every file of the %s", narrowed);
    return true;
}

enum status gate_fail_missing(const struct gate *gate, const char *kind) {
    report_remark(&gate->report, REMARK_FAILURE, str_of(gate->file),
                  "this %s does not exist. To make it, run: %s", kind, gate->update_command);
    return STATUS_FAILURE;
}

enum status gate_refuse_verdict(const struct gate *gate) {
    diag_error("%s: not %s, because the search had errors", gate->file,
               gate->update ? "updated" : "checked");
    return STATUS_ERROR;
}
