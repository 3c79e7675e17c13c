/* The operations of one part of an MLIR file, as the instructions of a body. An operation gets its
 * lexemes only when it is asked for, and values are tied to their definitions only then. */
#ifndef LLGREP_LANG_MLIR_OPERATIONS_H
#define LLGREP_LANG_MLIR_OPERATIONS_H

#include "llgrep/lang/instruction.h"
#include "llgrep/lang/mlir/module.h"

/* Zero is ready for use. The functions below take an operation's index in `module`. */
struct mlir_operations {
    struct mlir_module module;
    struct arena *arena;
    lexeme_vec *lexemes; /* It has room for every token, so it never moves. */
    bool is_resolved, has_counts;
    struct map value_uses;
    VEC(size_t) operation_uses;
    /* For each mention of an alias, this is the type that it defines, once that is known. */
    VEC(struct lexemes) aliased;
};

/* Parses `span`. The other functions later add to `lexemes`, which must be empty, and to
 * `arena`. */
void mlir_operations_read(struct mlir_operations *operations, struct str text, struct span span,
                          lexeme_vec *lexemes, struct arena *arena);

/* The name with its dialect, even if it is written without. */
struct str mlir_full_name(const struct mlir_operations *operations, size_t index);

/* Fills in the head of an operation. `all` gets its own lexemes, which include the braces of its
 * regions but not their contents. */
void mlir_fill_head(struct mlir_operations *operations, size_t index,
                    struct instruction *instruction);

/* Fills in the rest of it. */
void mlir_fill_rest(struct mlir_operations *operations, size_t index,
                    struct instruction_parser *parser, struct instruction *instruction);

/* The operation in whose region this one stands, or NO_INDEX. */
size_t mlir_parent(const struct mlir_operations *operations, size_t index);

/* The operations of the function or the module that this one stands in. */
struct range mlir_neighbours(struct mlir_operations *operations, size_t index);

/* The mention that defines a value, or NO_INDEX. */
size_t mlir_definition_of(struct mlir_operations *operations, const struct lexeme *value);

/* The operation that has `value` as a result, or NO_INDEX. Unless `position` is NULL, it gets the
 * number of that result. */
size_t mlir_producer_of(struct mlir_operations *operations, const struct lexeme *value,
                        size_t *position);

size_t mlir_uses_of_value(struct mlir_operations *operations, const struct lexeme *value);
size_t mlir_uses_of_results(struct mlir_operations *operations, size_t index);

/* The type that an alias such as `!t` stands for. It is empty if `type` is no alias. */
struct lexemes mlir_aliased_type(struct mlir_operations *operations, struct lexemes type);

void mlir_operations_free(struct mlir_operations *operations);

#endif
