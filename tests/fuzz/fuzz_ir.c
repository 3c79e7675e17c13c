/* Any bytes, in any encoding, read as IR. */
#include "fuzz.h"

#include "llgrep/input/decode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_document(fuzz_text(data, size), HOST_IR);
    struct decoded decoded = {0};
    REQUIRE(decode_source(&decoded, fuzz_text(data, size)) == 0);
    if (decoded.text.len != size)
        fuzz_document(decoded.text, NULL);
    decoded_free(&decoded);
    return 0;
}
