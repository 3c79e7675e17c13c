/* A token, and the state that the lexers of all lexicons work on. */
#ifndef LLGREP_LANG_TOKEN_H
#define LLGREP_LANG_TOKEN_H

#include "llgrep/lang/section.h"

enum token_kind {
    TOKEN_COMMENT,
    TOKEN_STRING,
    TOKEN_PUNCTUATION,
    TOKEN_WORD, /* A keyword, a type or a number. */
    TOKEN_NAME,
    /* The `x` of `x:` in IR. Only an outline can tell a label from a field such as `line:`. */
    TOKEN_LABEL,
};

struct token {
    enum token_kind kind;
    struct span span;
    struct name name; /* Only TOKEN_NAME and TOKEN_LABEL have this. */
};

typedef VEC(struct token) token_vec;

static inline void token_set(struct token *token, enum token_kind kind, size_t end) {
    token->kind = kind;
    token->span.end = end;
}

struct lexer;

/* Completes the token that starts at `token->span.start`. */
typedef void lex_function(struct lexer *lexer, struct token *token);

struct lexer {
    struct str text; /* The text up to the end of the current section. */
    const struct section *section, *last_section;
    lex_function *lex; /* The function for the section's lexicon. */
    size_t pos;
    bool splits_words;      /* `i32-1` is two tokens, as it is for LLVM's own lexer. */
    bool no_comment_closes; /* No block comment ends in the rest of the section. */
    size_t quote_end;       /* In MIR, the end of the quoted text that is being lexed. */
    size_t value_start;     /* In MIR, where the value of a `name:` or `id:` key starts. */
    bool value_is_id;
};

#endif
