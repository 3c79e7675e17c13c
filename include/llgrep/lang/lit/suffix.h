/* The suffixes of FileCheck's directives. */
#ifndef LLGREP_LANG_LIT_SUFFIX_H
#define LLGREP_LANG_LIT_SUFFIX_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

/* All but `-COUNT-n`, with a space between each two. */
#define DIRECTIVE_SUFFIXES "NEXT LABEL DAG NOT SAME EMPTY"

/* `word` without its directive suffix, if it has one. */
static inline struct str filecheck_without_suffix(struct str word) {
    static const char *const suffixes[] = {"-NEXT", "-LABEL", "-DAG", "-NOT", "-SAME", "-EMPTY"};
#pragma GCC unroll 6
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (str_drop(&word, suffixes[i]))
            return word;
    struct str counted = str_upto(word, str_skip_back(word, word.len, CHAR_DIGIT));
    return counted.len < word.len && str_drop(&counted, "-COUNT-") ? counted : word;
}

#endif
