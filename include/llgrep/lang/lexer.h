/* Turns sections of text into tokens. Any bytes will do: there is no lexical error. */
#ifndef LLGREP_LANG_LEXER_H
#define LLGREP_LANG_LEXER_H

#include "llgrep/lang/lexicon.h"

/* Starts at the first of `count` consecutive sections of `text`. */
struct lexer lexer_start(struct str text, const struct section *sections, size_t count);

/* Gives the next token. Returns false at the end. */
bool lexer_next(struct lexer *lexer, struct token *token);

/* The same, but the end is `limit`, the end of a line in the current section. */
bool lexer_next_before(struct lexer *lexer, size_t limit, struct token *token);

/* Gives the first token that ends after `offset`. Returns false if there is none. */
bool lexer_seek(struct lexer *lexer, size_t offset, struct token *token);

/* Skips tokens that end before the line of `offset`, much faster than lexing them. */
void lexer_skip_toward(struct lexer *lexer, size_t offset);

#endif
