/* MLIR's tokens as lexemes, and the types that they spell. */
#ifndef LLGREP_LANG_MLIR_LEXEMES_H
#define LLGREP_LANG_MLIR_LEXEMES_H

#include "llgrep/lang/lexeme.h"
#include "llgrep/lang/mlir/tokens.h"

/* Adds `count` tokens. `%x#1` and `...` each become one lexeme. The `punctuation` of `->` is
 * MLIR_ARROW, and a string has its content as its `name`. */
void mlir_add_lexemes(lexeme_vec *out, struct str text, const struct mlir_token *tokens,
                      size_t count, struct arena *arena);

/* Sets the `group_length` of every bracket in `lexemes` that has a partner. */
void mlir_pair_brackets(struct lexeme *lexemes, size_t count);

/* The 1 of `%x#1` or of `#1`. It is 0 if the text has no `#`. */
size_t mlir_number_after_hash(struct str text);

/* Which result of its operation `%x#1` is. A value without a number is result 0. */
static inline size_t mlir_result_number(const struct lexeme *value) {
    return mlir_number_after_hash(value->text);
}

/* The length of a word or a name together with the `<...>` that touches it, if one does. */
size_t mlir_term_length(struct lexemes run);

/* Whether `run` starts with a builtin type, or with a type or an alias that has a `!`. */
bool mlir_starts_with_type(struct lexemes run);

/* Whether `run` starts with an attribute that means something only as a whole, as
 * `dense<[1, 2]>` and `affine_map<...>` do. */
bool mlir_starts_with_aggregate(struct lexemes run);

#endif
