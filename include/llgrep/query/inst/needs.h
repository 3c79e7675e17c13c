/* Works out which words a function must have for a pattern to match in it. A search can then skip
 * most files and functions without parsing them. */
#ifndef LLGREP_QUERY_INST_NEEDS_H
#define LLGREP_QUERY_INST_NEEDS_H

#include "llgrep/query/inst/pattern.h"

/* A guess at how seldom a kind of word occurs. A word's length is added to this. */
enum rarity {
    RARITY_COMMON = 0,         /* `load`, and the `return` of `func.return` */
    RARITY_COMMON_DIALECT = 3, /* `arith.` */
    RARITY_UNDEF = 10,         /* `undef` and `poison` */
    RARITY_FLAG = 15,          /* `nsw` */
    RARITY_DIALECT = 18,       /* `linalg.` */
    RARITY_NAME = 20,          /* a global, or an opcode that is not common */
};

/* Notes that a function must have `word` for `test` to hold. A test keeps only its longest word. */
void test_need(struct test *test, struct str word, bool escapable, enum rarity rarity);

typedef VEC(struct needed_word) needed_word_vec;

struct word_search {
    needed_word_vec *words;
    const variable_vec *variables;
    /* For each variable, this tells whether its instruction has been visited. If it is NULL, the
     * search does not follow a name to its step. */
    bool *seen;
    struct arena *arena;
};

/* Adds the words that `test` needs, with those of its parts and of the steps that it uses. */
void tree_needed_words(const struct word_search *search, const struct test *test);

/* Sets `required` and `opcodes` in a pattern that is otherwise complete, and gives the compiler the
 * rarest word as the term's literal. */
void inst_choose_prefilters(struct inst_pattern *pattern, struct compiler *compiler);

#endif
