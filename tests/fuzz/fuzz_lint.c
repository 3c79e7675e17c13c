/* Any bytes, in each language, are linted: the findings are in order, and each fix is on its line.
 */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/lint/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const paths[] = {"a.ll", "a.c", "a.s", "a.mlir", "a.test"};
    struct str text = fuzz_text(data, size);
    struct str path = str_of(paths[size % COUNT_OF(paths)]);
    fuzz_document(text, host_of_path(path));

    struct document document = {0};
    struct linter linter = {0};
    struct arena arena = {0};
    document_open(&document, text, path, host_of_path(path), false);
    const finding_vec *findings = lint_document(&linter, &document, &arena, (1U << RULE_COUNT) - 1);
    for (size_t i = 0; i < findings->len; i++) {
        const struct finding *finding = &findings->items[i];
        REQUIRE((i == 0 || finding[-1].span.start <= finding->span.start) &&
                finding->span.end <= text.len);
        struct span line = line_around(text, 0, finding->span.start);
        REQUIRE(!finding->fix ||
                (finding->fix->old.start >= line.start && finding->fix->old.end <= line.end));
    }
    arena_free(&arena);
    linter_free(&linter);
    document_free(&document);

    fuzz_search(str_of("lint:* OR code:a OR %a OR defs:* OR comment:a"), text, host_of_path(path),
                false);
    return 0;
}
