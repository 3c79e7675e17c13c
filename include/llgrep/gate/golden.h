/* --check: the output must equal a stored file. */
#ifndef LLGREP_GATE_GOLDEN_H
#define LLGREP_GATE_GOLDEN_H

#include "llgrep/gate/gate.h"

/* Compares `output`, that of a search without errors, with the golden, or updates the golden. */
enum status golden_judge(const struct gate *gate, struct str output);

#endif
