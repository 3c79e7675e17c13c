/* The tokens of any language but IR and MIR: comments, strings, words, and names with a sigil. */
#ifndef LLGREP_LANG_OTHER_TOKENS_H
#define LLGREP_LANG_OTHER_TOKENS_H

#include "llgrep/lang/token.h"

/* Lexes the token that starts at `token->span.start`, by the syntax of the lexer's section. */
void other_lex(struct lexer *lexer, struct token *token);

/* The comment marker of a RUN line. `lead` is the text before `RUN:` on that line. */
enum syntax syntax_of_lead(struct str lead);

#endif
