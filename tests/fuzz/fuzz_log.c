/* Any bytes after a banner, and any banner, read as a compiler log. */
#include "fuzz.h"

#include "llgrep/base/buf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct buf log = {0};
    buf_add_string(&log, "*** IR Dump After ");
    buf_add(&log, fuzz_text(data, size));
    fuzz_document(buf_str(&log), NULL);
    fuzz_search(str_of("dump(pass:/./ func(inst:_ OR attr:* OR unused:* OR @f OR @g OR @sum))"),
                buf_str(&log), NULL, false);
    buf_free(&log);
    return 0;
}
