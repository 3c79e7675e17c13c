/* --check: the output must equal a stored file. */
#ifndef LLGREP_GATE_GOLDEN_H
#define LLGREP_GATE_GOLDEN_H

#include "llgrep/gate/gate.h"

/* Compares `output`, that of a search without errors, with the golden, or updates the golden.
 * With `nul_paths`, a NUL follows each path, so the output is bytes and not lines of text. */
enum status golden_judge(const struct gate *gate, struct str output, bool nul_paths);

#endif
