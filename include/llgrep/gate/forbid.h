/* --forbid: nothing may match. */
#ifndef LLGREP_GATE_FORBID_H
#define LLGREP_GATE_FORBID_H

#include "llgrep/gate/gate.h"

/* Gives the verdict on a search for `query` without errors. */
enum status forbid_judge(const struct gate *gate, struct str query, const struct totals *totals);

/* The same for --lint, with a count for each rule. */
enum status lint_judge(const struct gate *gate, const struct totals *totals);

#endif
