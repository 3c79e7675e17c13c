/* A query's normal form parses back to itself, and its literals rule out no match. */
#include "fuzz.h"

#include "llgrep/query/parse.h"

static const char sample[] =
    "; RUN: opt -a %s | FileCheck %s\n; CHECK: aab %a\n; X-NOT: b\n"
    "define void @\"a\\62\"(i8 %a) {\nab: ; aaa{2} a|b\n  ret i8 %a, !0 \"ab\"\n}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str source = fuzz_text(data, size);
    if (str_has_char(source, '\0'))
        return 0; /* no argument has one */
    struct problem problem = {0};
    struct buf hint = {0};
    struct buf forms[2] = {0};
    struct query *first = query_parse(source, &problem, &hint);
    if (first) {
        query_print(&forms[0], first);
        struct query *second = query_parse(buf_str(&forms[0]), &problem, &hint);
        REQUIRE(second);
        query_print(&forms[1], second);
        REQUIRE(str_equal(buf_str(&forms[0]), buf_str(&forms[1])));
        query_free(second);
    }
    fuzz_search(source, str_of(sample), HOST_IR, size % 2);
    query_free(first);
    buf_free(&forms[0]);
    buf_free(&forms[1]);
    buf_free(&hint);
    buf_free(&problem.message);
    return 0;
}
