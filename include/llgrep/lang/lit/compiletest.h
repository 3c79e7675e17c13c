/* The tests of Rust's compiler have `//@` headers in place of RUN lines. Their runner, compiletest,
 * starts FileCheck once for each revision. */
#ifndef LLGREP_LANG_LIT_COMPILETEST_H
#define LLGREP_LANG_LIT_COMPILETEST_H

#include "llgrep/base/buf.h"

/* header = "//@" [ "[" revision "]" ] name [ ":" value ] */
struct rust_header {
    struct span marker;
    struct str revision; /* empty if the header holds for all */
    struct str name, value;
};
typedef VEC(struct rust_header) rust_header_vec;

/* Makes `headers` the list of the headers of `text`. */
void compiletest_read(rust_header_vec *headers, struct str text);

/* Adds the FileCheck commands that compiletest would run, one on each line, written as in a RUN
 * line. There is one for each revision, or just one if the test has no revisions. */
void compiletest_commands(struct buf *out, const rust_header_vec *headers);

/* Whether FileCheck reads LLVM IR, and not assembly or Rust's own MIR. */
bool compiletest_checks_ir(const rust_header_vec *headers);

#endif
