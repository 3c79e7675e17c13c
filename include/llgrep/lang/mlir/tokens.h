/* The tokens of MLIR, as its own lexer divides them, without the comments. */
#ifndef LLGREP_LANG_MLIR_TOKENS_H
#define LLGREP_LANG_MLIR_TOKENS_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

/* The kind of a name is its sigil, and that of other punctuation is its byte. */
enum mlir_token_kind {
    MLIR_END = '\0',
    MLIR_WORD = 'w',   /* `to`, `i32` */
    MLIR_DOTTED = 'd', /* `arith.addi` */
    MLIR_NUMBER = 'n', /* `-1`, `1.0e+00`, and also the dimensions `4x8xf32` */
    MLIR_STRING = 's',
    MLIR_ARROW = 'a',         /* `->` */
    MLIR_RESULT_NUMBER = 'r', /* the `#1` of `%x#1` */
    MLIR_OPERATOR = 'o',      /* `>=`, `<=`, `==`, `=>`, `::`, and a sigil without a name */
};

struct mlir_token {
    uint32_t start, end;
    /* The parser sets this to the index of a name's mention, or of a brace's region. */
    uint32_t link;
    char kind;
    bool opens_line;
    bool is_linked;
};

typedef VEC(struct mlir_token) mlir_token_vec;

enum {
    /* This many tokens of kind MLIR_END follow the last token, and one comes before the first. */
    MLIR_LOOKAHEAD = 3
};

/* Replaces `tokens` with those of `span` in `text`. An unclosed string ends with its line. */
void mlir_tokenize(mlir_token_vec *tokens, struct str text, struct span span);

static inline struct str mlir_token_text(struct str text, const struct mlir_token *token) {
    return str_slice(text, token->start, token->end);
}

/* The text of a name, a word or a string, without its sigil and its quotes. */
struct span mlir_token_content(struct str text, const struct mlir_token *token);

#endif
