/* The suffixes of FileCheck's directives. */
#ifndef LLGREP_LANG_LIT_SUFFIX_H
#define LLGREP_LANG_LIT_SUFFIX_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

/* All but `-COUNT-n`, with a space between each two. */
#define DIRECTIVE_SUFFIXES "NEXT LABEL DAG NOT SAME EMPTY"

enum directive_kind {
    DIRECTIVE_PLAIN,
    DIRECTIVE_NEXT,
    DIRECTIVE_LABEL,
    DIRECTIVE_DAG,
    DIRECTIVE_NOT,
    DIRECTIVE_SAME,
    DIRECTIVE_EMPTY,
    DIRECTIVE_COUNTED,
};

/* Removes the suffix of `word`, if it has one, and says which kind of directive that makes. */
static inline enum directive_kind filecheck_drop_suffix(struct str *word) {
    static const char *const suffixes[] = {"-NEXT", "-LABEL", "-DAG", "-NOT", "-SAME", "-EMPTY"};
#pragma GCC unroll 6
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (str_drop(word, suffixes[i]))
            return (enum directive_kind)(DIRECTIVE_NEXT + i);
    struct str counted = str_upto(*word, str_skip_back(*word, word->len, CHAR_DIGIT));
    if (counted.len == word->len || !str_drop(&counted, "-COUNT-"))
        return DIRECTIVE_PLAIN;
    *word = counted;
    return DIRECTIVE_COUNTED;
}

static inline struct str filecheck_without_suffix(struct str word) {
    filecheck_drop_suffix(&word);
    return word;
}

#endif
