/* Only a dialect can say for certain where a statement ends, which braces hold a region, and what a
 * bare name stands for. These functions go by how MLIR is written in practice. */
#ifndef LLGREP_LANG_MLIR_SIGNS_H
#define LLGREP_LANG_MLIR_SIGNS_H

#include "llgrep/lang/mlir/tokens.h"

enum mlir_bracket {
    BRACKET_ROUND,
    BRACKET_SQUARE,
    BRACKET_CURLY,
    BRACKET_ANGLE,
    BRACKET_COUNT,
};

/* What has been read of an operation, a label or the definition of an alias. */
struct mlir_statement {
    struct str text;
    struct str dialect; /* The dialect that a bare name takes here. */
    const struct mlir_token *first;
    const struct mlir_token *name; /* It is NULL unless this is an operation. */
    bool is_label;
    bool has_value;
    bool has_symbol; /* A symbol has stood outside all brackets. */
    bool has_colon;  /* A colon has stood outside all brackets, so the types have begun. */
    size_t depth;    /* How many brackets are open. */
    size_t open[BRACKET_COUNT];
    const struct mlir_token *parenthesis; /* The last `(` that was opened outside any other. */
};

/* Notes a token that belongs to the statement and opens no region. */
void mlir_statement_take(struct mlir_statement *statement, const struct mlir_token *token);

/* Whether `token`, the next one, is no longer a part of the statement. */
bool mlir_statement_ends(const struct mlir_statement *statement, const struct mlir_token *token);

/* Whether `brace`, the next token, opens a region and not a dictionary of attributes. */
bool mlir_opens_region(const struct mlir_statement *statement, const struct mlir_token *brace);

/* The name of the operation that `first` would start, or NULL. */
const struct mlir_token *mlir_operation_name(const struct mlir_token *first);

static inline bool mlir_defines_alias(const struct mlir_token *first) {
    return (first->kind == '#' || first->kind == '!') && first[1].kind == '=';
}

/* Whether `token` is a string in which a dialect may name symbols, as in `firrtl.circuit "Top"`. A
 * string with a blank or a sigil in it is taken for prose. */
bool mlir_may_name_symbols(struct str text, const struct mlir_token *token);

/* The dialect that the bare `name` leaves out. `around` is the default dialect where it stands. */
struct str mlir_dialect_of(struct str name, struct str around);

/* The default dialect in the regions of an operation. `around` is the default outside them. */
struct str mlir_dialect_within(struct str name, struct str around);

#endif
