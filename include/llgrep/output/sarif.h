/* SARIF 2.1.0, as GitHub's code scanning takes it. A log is its opening, the results of each file
 * with a comma between, and its closing. */
#ifndef LLGREP_OUTPUT_SARIF_H
#define LLGREP_OUTPUT_SARIF_H

#include "llgrep/output/style.h"

void sarif_open(struct buf *out, const struct style *style);

format_function format_sarif;

/* `searched` is whether the search ran without errors. */
void sarif_close(struct buf *out, bool searched);

#endif
