/* The fast path finds what a plain lex of the whole file finds. The first line is the query. */
#include "fuzz.h"

#include "llgrep/base/lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    struct str query;
    if (line_take(&text, &query) && !str_has_char(query, '\0'))
        fuzz_search(query, text, NULL, size % 4 == 0);
    return 0;
}
