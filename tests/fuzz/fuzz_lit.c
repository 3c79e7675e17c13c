/* RUN commands and FileCheck directives lie in order and in bounds. */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/lit/directive.h"
#include "llgrep/lang/lit/parts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    struct document document = {0};
    document_open(&document, text, str_of(""), HOST_IR, false);
    const struct lit_script *script = document_script(&document);
    for (size_t i = 0; i < script->segments.len; i++) {
        const struct lit_segment *segment = &script->segments.items[i];
        struct str own = str_at(text, segment->text);
        REQUIRE(str_starts(str_from(text, segment->keyword), "RUN:"));
        REQUIRE(segment->text.start <= segment->text.end && segment->text.end <= segment->line.end);
        REQUIRE(str_equal(
            own, str_upto(str_from(buf_str(&script->joined), segment->joined_from), own.len)));
        REQUIRE(lit_segment_at(script, segment->keyword) == segment);
    }
    for (size_t start = 0; start < text.len; start = line_after(text, start)) {
        struct span rest = {start, line_after(text, start)};
        for (struct directive found;
             filecheck_next(document_prefixes(&document), text, &rest, &found);) {
            REQUIRE(found.prefix.start >= start &&
                    str_all(str_at(text, found.prefix), CHAR_PREFIX));
            REQUIRE(found.prefix.end < found.pattern && text.ptr[found.pattern - 1] == ':');
        }
    }
    const struct prefixes *prefixes = document_prefixes(&document);
    for (size_t i = 0; i < prefixes->enabled.len; i++) {
        struct str written = str_at(text, prefixes->enabled.items[i].span);
        REQUIRE(written.len == 0 ||
                str_equal(written, map_key(&prefixes->uses, prefixes->enabled.items[i].index)));
    }
    part_vec parts = {0};
    parts_parse(&parts, text, (struct span){0, text.len}, false);
    for (const struct part *part = parts.items; parts.len > 0 && part < parts.items + parts.len;
         part++) {
        REQUIRE(part == parts.items || part[-1].span.end == part->span.start);
        REQUIRE(part->span.start < part->span.end && part->span.end <= text.len);
        REQUIRE(part->regex.start <= part->regex.end && part->regex.end <= part->span.end);
    }
    free(parts.items);
    document_free(&document);
    fuzz_search(str_of("line(run:/\\S+ ./ OR check:a OR dead:A* OR comment:a)"), text, HOST_IR,
                false);
    return 0;
}
