/* The suffixes of FileCheck's directives. */
#ifndef LLGREP_LANG_LIT_SUFFIX_H
#define LLGREP_LANG_LIT_SUFFIX_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

/* All the suffixes but `COUNT-n`, as a list for `str_is_among`. */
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

/* These are in the order of the kinds from DIRECTIVE_NEXT on. */
static const char *const directive_suffixes[] = {"-NEXT", "-LABEL", "-DAG",
                                                 "-NOT",  "-SAME",  "-EMPTY"};

/* Removes the suffix of `word`, if it has one, and says which kind of directive that makes. */
static inline enum directive_kind filecheck_drop_suffix(struct str *word) {
#pragma GCC unroll 6
    for (size_t i = 0; i < COUNT_OF(directive_suffixes); i++)
        if (str_drop(word, directive_suffixes[i]))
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
