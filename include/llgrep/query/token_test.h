/* Compiles the value of `code:`, `ir:` or `mir:` into one test for each of its tokens. */
#ifndef LLGREP_QUERY_TOKEN_TEST_H
#define LLGREP_QUERY_TOKEN_TEST_H

#include "llgrep/query/name_test.h"

/* A token must match `spelling`. If it is a name, it may pass `name` instead, so that `%"x"` is
 * found as `%x`. */
struct token_test {
    struct pattern spelling;
    bool is_name;
    struct name_test name;
};

typedef VEC(struct token_test) token_test_vec;

/* IR has two tokens in `x86-64`, and MIR has one, so a value is divided in both ways. */
struct token_tests {
    /* The tokens as IR divides them. It is empty if they are the same as below. */
    token_test_vec split;
    token_test_vec whole;
};

/* Compiles a plain value or a phrase. Returns false after setting the problem. */
bool token_tests_compile(struct token_tests *tests, struct compiler *compiler);

void token_tests_free(struct token_tests *tests);

#endif
