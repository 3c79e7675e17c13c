/* Any condition is either refused or decided, for constants of several widths. */
#include "fuzz.h"

#include "llgrep/base/buf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char code[] = "%a = call i8 @f(i1 true, i8 -128, i8 %x)\n"
                               "%b = call i8 @f(i200 -1, i33 0, i8 %a)\n"
                               "%c = call i8 @f(float 1.0, i64 63, ptr %p)\n";
    struct buf query = {0};
    buf_add_string(&query, "inst:\"call _(C1, C2, %x) WHERE ");
    buf_add(&query, fuzz_text(data, size));
    buf_add_char(&query, '"');
    if (!str_has_char(buf_str(&query), '\0'))
        fuzz_search(buf_str(&query), str_of(code), HOST_IR, false);
    buf_free(&query);
    return 0;
}
