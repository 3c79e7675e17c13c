/* Whatever the checks say, their instructions lie in the test. What --like makes of any text is a
 * query, and so is each part of it. */
#include "fuzz.h"

#include "llgrep/query/like/print.h"

static void check_transcript(struct example *example, enum language_id language) {
    struct str test = buf_str(&example->paste.checks);
    struct transcript transcript = {0};
    struct body body = {.wants_headers = true};
    transcript_start(&transcript, test, &example->paste.directives, language);
    while (transcript_next(&transcript)) {
        transcript_read(&transcript, &body);
        for (size_t i = 0; i < body.instructions.len; i++) {
            struct str text = lexemes_text(body.instructions.items[i].all);
            REQUIRE(text.len > 0 && text.len <= test.len);
            REQUIRE(text.ptr >= test.ptr && text.ptr + text.len <= test.ptr + test.len);
        }
    }
    body_free(&body);
    transcript_free(&transcript);
}

static void search_for(struct example *example, struct example_part part, enum constants constants,
                       struct str text) {
    struct buf query = {0};
    part_print(&query, example, &part, constants);
    if (!str_has_char(buf_str(&query), '\0'))
        fuzz_search(buf_str(&query), text, NULL, false);
    buf_free(&query);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    struct example *example = example_read(text);
    for (enum language_id language = LANGUAGE_IR; language < LANGUAGE_COUNT; language++)
        check_transcript(example, language);
    if (!example->error) {
        search_for(example, part_whole(example), CONSTANTS_KEPT, text);
        search_for(example, part_of_one(example->root), CONSTANTS_FREE, text);
    }
    example_free(example);
    return 0;
}
