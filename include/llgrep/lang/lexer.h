/* Turns sections of text into tokens. Any bytes will do: there is no lexical error. */
#ifndef LLGREP_LANG_LEXER_H
#define LLGREP_LANG_LEXER_H

#include "llgrep/lang/layout.h"

enum token_kind {
    TOKEN_COMMENT,
    TOKEN_STRING,
    TOKEN_PUNCTUATION,
    TOKEN_WORD, /* a keyword, type or number */
    TOKEN_NAME,
    /* The `x` of `x:` in IR. Only an outline can tell a label from a field such as `line:`. */
    TOKEN_LABEL,
};

struct token {
    enum token_kind kind;
    struct span span;
    struct name name; /* for TOKEN_NAME and TOKEN_LABEL */
};

typedef VEC(struct token) token_vec;

static inline void token_set(struct token *token, enum token_kind kind, size_t end) {
    token->kind = kind;
    token->span.end = end;
}

struct lexer {
    struct str text; /* up to the end of the current section */
    const struct section *section, *last_section;
    size_t pos;
    bool no_comment_closes; /* the rest of the section has no end of a block comment */
    size_t quote_end;       /* MIR: the end of the backquotes or the quoted scalar being lexed */
    size_t value_start;     /* MIR: where the value of a `name:` or `id:` key starts */
    bool value_is_id;
};

/* Starts at the first of `count` consecutive sections of `text`. */
struct lexer lexer_start(struct str text, const struct section *sections, size_t count);

/* Gives the next token, or fails at the end. */
bool lexer_next(struct lexer *lexer, struct token *token);

/* The same, but it also fails if the token would not start before `limit`, the end of a line in
 * the current section. */
bool lexer_next_before(struct lexer *lexer, size_t limit, struct token *token);

/* Gives the first token that ends after `offset`, by way of lexer_skip_toward. */
bool lexer_seek(struct lexer *lexer, size_t offset, struct token *token);

/* Skips tokens that end before the line of `offset`, much faster than lexing them. */
void lexer_skip_toward(struct lexer *lexer, size_t offset);

#endif
