/* Divides a compiler log into sections. Each dump is a module, of IR, machine code or MLIR. */
#ifndef LLGREP_LANG_LOG_LAYOUT_H
#define LLGREP_LANG_LOG_LAYOUT_H

#include "llgrep/lang/token.h"

/* Adds the dumps from `first` on, with their sections and machine functions. The functions in a
 * diff are found only if the text has come from `diff_new_sides`. */
void log_lay_out(struct layout *layout, struct str text, const struct dump *first,
                 bool has_new_sides);

/* Adds the machine functions of `text` from `offset` on, as LLVM prints them in a log or in a
 * debugger. The text around them is in the lexicon `around`. */
void log_lay_out_code(struct layout *layout, struct str text, size_t offset, size_t module,
                      enum lexicon around);

/* Where the first such function from `offset` on starts, or the length. */
size_t log_find_machine_code(struct str text, size_t offset);

bool log_starts_with_machine_code(struct str text);

/* Lexes a LEXICON_BANNER section. It is all a comment, except for the name of a function. */
void log_lex_banner(struct lexer *lexer, struct token *token);

#endif
