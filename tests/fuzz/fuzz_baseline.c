/* A baseline that is read, written and read again has the same entries. */
#include "fuzz.h"

#include "llgrep/gate/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct baseline first = {0};
    struct baseline second = {0};
    struct buf printed = {0};
    size_t error_line;
    if (!baseline_parse(&first, fuzz_text(data, size), &error_line)) {
        baseline_print(&printed, &first);
        REQUIRE(!baseline_parse(&second, buf_str(&printed), &error_line));
        REQUIRE(str_equal(buf_str(&first.query), buf_str(&second.query)));
        for (size_t i = 0; i < first.counts.entries.len; i++)
            REQUIRE(map_value(&second.counts, map_key(&first.counts, i)) ==
                    first.counts.entries.items[i].value);
    }
    buf_free(&printed);
    baseline_free(&first);
    baseline_free(&second);
    return 0;
}
