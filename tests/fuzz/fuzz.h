/* What the fuzz targets share. A target aborts when a property does not hold. */
#ifndef LLGREP_TESTS_FUZZ_FUZZ_H
#define LLGREP_TESTS_FUZZ_FUZZ_H

#include "llgrep/lang/host.h"

#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static inline struct str fuzz_text(const uint8_t *data, size_t size) {
    return (struct str){size ? (const char *)data : "", size};
}

#define HOST_IR host_named(str_of("ll"))
#define HOST_MIR host_named(str_of("mir"))

/* Lexes and outlines `text`, and checks that every answer is in order and in bounds, and that the
 * outline's shortcut changes nothing. */
void fuzz_document(struct str text, const struct host *host);

/* Searches `text` with and without the prefilter, checks that the matches are the same, and
 * renders them in every format. A bad query is passed over. */
void fuzz_search(struct str query, struct str text, const struct host *host, bool ignore_case);

#endif
