/* Any bytes, read as MIR. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_document(fuzz_text(data, size), HOST_MIR);
    return 0;
}
