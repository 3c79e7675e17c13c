/* Any bytes, in any encoding, read as IR. */
#include "fuzz.h"

#include "llgrep/base/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_document(fuzz_text(data, size), LANGUAGE_IR);
    struct buf bytes = {0};
    struct str text;
    buf_add(&bytes, fuzz_text(data, size));
    REQUIRE(encoding_normalise(&bytes, 0, &text) == 0);
    if (text.len != size)
        fuzz_document(text, LANGUAGE_UNKNOWN);
    buf_free(&bytes);
    return 0;
}
