/* The sets of lexical rules: the lexer of each, and the language that it is a part of. */
#ifndef LLGREP_LANG_LEXICON_H
#define LLGREP_LANG_LEXICON_H

#include "llgrep/lang/token.h"

struct lexicon_info {
    lex_function *lex;
    enum language_id language;
};

/* This is indexed by enum lexicon. */
extern const struct lexicon_info lexicons[];

static inline enum language_id section_language(const struct section *section) {
    return lexicons[section->lexicon].language;
}

#endif
