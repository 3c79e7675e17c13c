/* The folders that `-ir-dump-directory` and `--mlir-print-ir-tree-dir` write. Each file is one
 * dump, and its name says when it was made. */
#ifndef LLGREP_INPUT_DUMP_FOLDER_H
#define LLGREP_INPUT_DUMP_FOLDER_H

#include "llgrep/input/roots.h"

/* Replaces each root that is a directory of nothing but dumps with those files, in the order of
 * their passes. A file that goes on with the log of the one before has `continues_log`. */
void dump_folders_expand(struct inputs *inputs);

#endif
