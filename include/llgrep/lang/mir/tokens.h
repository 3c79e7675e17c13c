/* The tokens of MIR. Each function lexes the token that starts at `token->span.start`. */
#ifndef LLGREP_LANG_MIR_TOKENS_H
#define LLGREP_LANG_MIR_TOKENS_H

#include "llgrep/lang/token.h"

/* A token of a machine function's body. */
void mir_lex_body(struct lexer *lexer, struct token *token);

/* A token of the YAML around the blocks. Quoted scalars hold code, so quotes are punctuation. */
void mir_lex_yaml(struct lexer *lexer, struct token *token);

#endif
