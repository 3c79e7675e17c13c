/* --check: the output must equal a stored file, the golden. */
#ifndef LLGREP_GATE_GOLDEN_H
#define LLGREP_GATE_GOLDEN_H

#include "llgrep/gate/gate.h"

/* Compares `output`, that of a search without errors, with the golden, or updates the golden.
 * With `nul_paths`, a NUL follows each path, so the output is bytes and not lines of text. */
enum status golden_judge(const struct gate *gate, struct str output, bool nul_paths);

struct diff_side {
    const char *label;
    struct str text;
};

/* Adds the unified diff of two texts that differ. It runs the system's `diff`, and writes no file.
 * Fails if that cannot be run. */
bool diff_unified(struct buf *out, struct diff_side before, struct diff_side after);

/* Whether the file at `path`, which holds `bytes`, is a source and not output of llgrep. A user who
 * forgets the golden's name may give a test in its place, and --update must not overwrite that. */
bool is_source_file(const char *path, struct str bytes);

#endif
