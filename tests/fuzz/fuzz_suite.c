/* The words of a suite come back the same after they are quoted for a shell. */
#include "fuzz.h"

#include "llgrep/base/quote.h"
#include "llgrep/cli/suite_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    suite_vec first = {0};
    suite_vec second = {0};
    struct buf quoted = {0};
    size_t error_line;
    if (!suite_parse(&first, fuzz_text(data, size), &error_line)) {
        for (size_t i = 0; i < first.len; i++) {
            const string_vec *words = &first.items[i].words;
            for (size_t j = 1; j < words->len; j++) {
                quote_shell(&quoted, str_of(words->items[j]));
                buf_add_char(&quoted, j + 1 < words->len ? ' ' : '\n');
            }
        }
        REQUIRE(!suite_parse(&second, buf_str(&quoted), &error_line) && second.len == first.len);
        for (size_t i = 0; i < first.len; i++) {
            const string_vec *words = &first.items[i].words;
            REQUIRE(second.items[i].words.len == words->len && !words->items[words->len]);
            for (size_t j = 0; j < words->len; j++)
                REQUIRE(strcmp(words->items[j], second.items[i].words.items[j]) == 0);
        }
    }
    buf_free(&quoted);
    suite_free(&first);
    suite_free(&second);
    return 0;
}
