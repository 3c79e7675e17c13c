/* The little that llgrep knows about the operations of upstream MLIR 22. */
#ifndef LLGREP_LANG_MLIR_UPSTREAM_H
#define LLGREP_LANG_MLIR_UPSTREAM_H

#include "llgrep/base/str.h"

/* This regex and the function below it both recognise an operation that makes a constant, in any
 * dialect. Its name has `constant` or `const` as a part, as `torch.constant.int` does. */
#define MLIR_CONSTANT_REGEX ".*\\.[cC]onst(?:ant)?(?:\\..*)?"

bool mlir_makes_constant(struct str operation);

/* Whether its first two operands may change places. */
bool mlir_commutes(struct str operation);

/* The predicates of a comparison, with spaces between them. They are in the order of their numbers
 * in the generic form. It is NULL for any other operation. */
const char *mlir_predicates(struct str operation);

#endif
