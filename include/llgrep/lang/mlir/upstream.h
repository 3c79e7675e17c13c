/* The little that llgrep knows about the operations of upstream MLIR 22. */
#ifndef LLGREP_LANG_MLIR_UPSTREAM_H
#define LLGREP_LANG_MLIR_UPSTREAM_H

#include "llgrep/base/str.h"

/* This matches the names of the operations that make a constant, in any dialect. */
#define MLIR_CONSTANT_REGEX ".*\\.[cC]onst(?:ant)?(?:\\..*)?"

bool mlir_makes_constant(struct str operation);

/* Whether its first two operands may change places. */
bool mlir_commutes(struct str operation);

/* The predicates of a comparison, between spaces, in the order of the numbers that the generic form
 * gives them. It is NULL for any other operation. */
const char *mlir_predicates(struct str operation);

#endif
