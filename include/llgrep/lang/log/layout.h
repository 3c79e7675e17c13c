/* Divides a compiler log into sections. Each dump is a module, of IR or of machine code. */
#ifndef LLGREP_LANG_LOG_LAYOUT_H
#define LLGREP_LANG_LOG_LAYOUT_H

#include "llgrep/lang/token.h"

/* Adds the dumps from `first` on, with their sections and machine functions. */
void log_lay_out(struct layout *layout, struct str text, const struct dump *first, size_t module);

/* Lexes a LEXICON_BANNER section: a comment, but for the name of a function. */
void log_lex_banner(struct lexer *lexer, struct token *token);

#endif
