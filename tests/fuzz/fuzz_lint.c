/* Any bytes, in each language, are linted: the findings are in order, and so are the edits of each
 * fix. */
#include "fuzz.h"

#include "llgrep/lint/rules.h"
#include "llgrep/lint/run.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const paths[] = {"a.ll", "a.c", "a.s", "a.mlir", "a.test", "a.rs"};
    struct str text = fuzz_text(data, size);
    struct str path = str_of(paths[size % COUNT_OF(paths)]);
    fuzz_document(text, host_of_path(path));

    struct document document = {0};
    struct linter linter = {0};
    struct arena arena = {0};
    define_vec defines = {0};
    defines_add(&defines, str_of("FileCheck=FileCheck -DA=%a"));
    defines_add(&defines, str_of("a=%b | FileCheck %s"));
    document.defines = size % 5 == 0 ? &defines : NULL;
    document_open(&document, text, path, host_of_path(path), false);
    const finding_vec *findings = lint_document(&linter, &document, &arena, ALL_RULES);
    for (size_t i = 0; i < findings->len; i++) {
        const struct finding *finding = &findings->items[i];
        REQUIRE((i == 0 || finding[-1].span.start <= finding->span.start) &&
                finding->span.end <= text.len);
        for (size_t j = 0, end = 0; j < finding->fix_count; end = finding->fix[j++].old.end)
            REQUIRE(end <= finding->fix[j].old.start &&
                    finding->fix[j].old.start <= finding->fix[j].old.end &&
                    finding->fix[j].old.end <= text.len);
    }
    free(defines.items);
    arena_free(&arena);
    linter_free(&linter);
    document_free(&document);

    fuzz_search(str_of("lint:* OR code:a OR %a OR defs:* OR comment:a"), text, host_of_path(path),
                false);
    return 0;
}
