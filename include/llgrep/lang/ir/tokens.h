/* The tokens of LLVM IR. Each function lexes the token that starts at `token->span.start`. */
#ifndef LLGREP_LANG_IR_TOKENS_H
#define LLGREP_LANG_IR_TOKENS_H

#include "llgrep/lang/token.h"

/* Lexes a token of any kind. */
void ir_lex(struct lexer *lexer, struct token *token);

/* A comment that runs to the end of the line. */
void ir_lex_line_comment(struct lexer *lexer, struct token *token);

/* A comment that starts with a slash and a star. If it is never closed, it ends with its line. */
void ir_lex_block_comment(struct lexer *lexer, struct token *token);

/* A name whose number, bare name or quoted name starts at `offset`. Returns false if none
 * does. */
bool ir_lex_name(const struct lexer *lexer, struct token *token, size_t offset);

/* Makes `token` a name that ends at `end`. Its sigil is its first byte. */
void ir_set_name(const struct lexer *lexer, struct token *token, struct span text, size_t end,
                 enum name_form form);

/* The offset of the first `c` on the rest of the line, or of the line's end. */
size_t ir_find_on_line(struct str text, size_t offset, char c);

#endif
