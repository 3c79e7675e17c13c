/* --forbid: nothing may match. */
#ifndef LLGREP_GATE_FORBID_H
#define LLGREP_GATE_FORBID_H

#include "llgrep/gate/gate.h"

/* Gives the verdict on a search for `query` without errors. */
enum status forbid_judge(const struct gate *gate, struct str query, const struct totals *totals);

#endif
