/* Compares the keywords, types and attributes in a pattern with those of an operation of MLIR. */
#ifndef LLGREP_LANG_MLIR_COMPARE_H
#define LLGREP_LANG_MLIR_COMPARE_H

#include "llgrep/lang/lexeme.h"

/* Whether `actual` is the keyword or the string `wanted`. Quotes do not matter, and
 * `#arith.overflow` also counts as `overflow`. */
bool mlir_spelling_matches(const struct lexeme *wanted, const struct lexeme *actual);

/* Whether `actual` is the type or the attribute `wanted`, in which `_` stands for any part. */
bool mlir_text_matches(struct lexemes wanted, struct lexemes actual);

/* Whether two arguments of regions have the same place. Each is given by what stands before it in
 * its list. After a `...` in `wanted`, any position in the list will do. */
bool mlir_place_matches(struct lexemes wanted, struct lexemes actual);

#endif
