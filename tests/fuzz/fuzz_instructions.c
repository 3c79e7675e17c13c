/* Any text divides into instructions that lie in order, and is searched alike with and without
 * shortcuts. */
#include "fuzz.h"

#include "llgrep/lang/body.h"

static void require_within(struct lexemes part, struct lexemes whole) {
    REQUIRE(lexemes_count(part) == 0 || (part.first >= whole.first && part.end <= whole.end));
}

static void check_body(struct str text, enum language_id language) {
    struct body body = {0};
    body_read_span(&body, text, (struct span){0, text.len}, language);
    for (size_t i = 0; i < body.instructions.len; i++) {
        struct instruction *instruction = &body.instructions.items[i];
        REQUIRE(i == 0 || instruction[-1].all.end <= instruction->all.first);
        body_use_count(&body, instruction);
        for (size_t j = 0; body_parse(&body, instruction) && j < instruction->operand_count; j++) {
            require_within(instruction->operands[j].type, instruction->all);
            require_within(instruction->operands[j].value, instruction->all);
        }
    }
    body_free(&body);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    check_body(text, LANGUAGE_IR);
    check_body(text, LANGUAGE_MIR);
    check_body(text, LANGUAGE_MLIR);
    fuzz_search(str_of("inst:\"add|store|call NOT nsw ..., NOT (load|zext %a)\" OR inst:\"declare "
                       "_(pick(_))\""),
                text, NULL, false);
    fuzz_search(
        str_of("inst:\"_ %x#1 : _ IN *.func; _ NOT oneuse ..., pick(%x)\" OR inst:func.return"),
        text, host_named(str_of("mlir")), false);
    fuzz_search(str_of("inst:\"_ oneuse ..., (_ %a, C)\" OR inst:\"call _(ptr %a)\" OR attr:*"),
                text, NULL, false);
    return 0;
}
