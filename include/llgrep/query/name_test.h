/* Compiles a value that means a name, and tests the names of a file against it. */
#ifndef LLGREP_QUERY_NAME_TEST_H
#define LLGREP_QUERY_NAME_TEST_H

#include "llgrep/lang/name.h"
#include "llgrep/query/compiler.h"

/* %0 and %"0" are different names. */
enum numbering {
    NUMBERED_OR_NOT,
    NUMBERED,
    NOT_NUMBERED,
};

struct name_test {
    char sigil; /* The sigil that a name must have, or NUL for any. */
    enum numbering numbering;
    bool tries_sigil;    /* The pattern is a regex, which may also match the name with its sigil. */
    bool tries_compound; /* The value may be all of MIR's `%ir.x`, `%bb.1.x` or `%x.sub0`. */
    struct pattern pattern;
};

/* Working memory for `name_test_passes`. Zero is ready for use. */
struct name_scratch {
    struct buf decoded, subject;
};

/* Compiles `text`, which is the value or a token of it. Returns false after setting the problem. */
bool name_test_compile(struct name_test *test, struct compiler *compiler, struct str text);

bool name_test_passes(const struct name_test *test, struct engine *engine, struct str file,
                      const struct name *name, struct name_scratch *scratch);

void name_test_free(struct name_test *test);
void name_scratch_free(struct name_scratch *scratch);

#endif
