/* The folders that `-ir-dump-directory` and `--mlir-print-ir-tree-dir` write. Each file is one
 * dump, and its name says when it was made. */
#ifndef LLGREP_INPUT_DUMP_FOLDER_H
#define LLGREP_INPUT_DUMP_FOLDER_H

#include "llgrep/input/roots.h"

/* If a root is a directory that holds only dumps, replaces it with one root for each dump, in the
 * order of their passes. Each dump but the first of its log gets `continues_log`. */
void dump_folders_expand(struct inputs *inputs);

#endif
