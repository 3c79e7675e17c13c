#include "llgrep/query/field.h"

#include "llgrep/base/mem.h"
#include "llgrep/lang/section.h"

const struct field_info fields[FIELD_COUNT] = {
    [FIELD_REFS] = {"refs", MEANS_NAME, .cost = 3, .precedence = 1, .may_see_checks = true,
                    .summary = "an IR name in code, definitions included"},
    [FIELD_DEFS] = {"defs", MEANS_NAME, .cost = 6, .precedence = 2, .reach = REACH_FUNCTION,
                    .languages = STRUCTURED_LANGUAGES, .may_see_checks = true,
                    .summary = "the definition of a name"},
    [FIELD_USES] = {"uses", MEANS_NAME, .cost = 6, .precedence = 3, .reach = REACH_FUNCTION,
                    .languages = STRUCTURED_LANGUAGES, .may_see_checks = true,
                    .summary = "a reference that is not a definition"},
    [FIELD_FULL] = {"full", MEANS_WORDS, .cost = 2, .precedence = 4,
                    .summary = "a word anywhere, in either case"},
    [FIELD_CODE] = {"code", MEANS_TOKENS, .cost = 3, .precedence = 5, .may_see_checks = true,
                    .summary = "whole tokens in code"},
    [FIELD_IR] = {"ir", MEANS_TOKENS, .cost = 3, .precedence = 6, .languages = LLVM_LANGUAGES,
                  .may_see_checks = true,
                  .summary = "whole tokens in IR, also where a MIR file holds it"},
    [FIELD_MIR] = {"mir", MEANS_TOKENS, .cost = 3, .precedence = 7, .languages = LLVM_LANGUAGES,
                   .may_see_checks = true, .summary = "whole tokens in machine functions"},
    [FIELD_INST] = {"inst", MEANS_INSTRUCTION, .cost = 8, .precedence = 13, .reach = REACH_FUNCTION,
                    .languages = STRUCTURED_LANGUAGES, .may_see_checks = true,
                    .summary = "an opcode, or a pattern of instructions"},
    [FIELD_ATTR] = {"attr", MEANS_ATTRIBUTE, .cost = 8, .precedence = 14, .reach = REACH_MODULE,
                    .languages = LLVM_LANGUAGES,
                    .summary = "a function attribute of a define, a declare or a call"},
    [FIELD_CHECK] = {"check", MEANS_TEXT, .cost = 4, .precedence = 8, .reach = REACH_FILE,
                     .summary = "text in a FileCheck directive that runs"},
    [FIELD_RUN] = {"run", MEANS_TEXT, .cost = 1, .precedence = 9, .reach = REACH_FILE,
                   .of_commands = true, .summary = "text in a RUN command"},
    [FIELD_COMMENT] = {"comment", MEANS_WORDS, .cost = 4, .precedence = 10, .reach = REACH_FILE,
                       .summary = "a word in any other comment"},
    [FIELD_UNUSED] = {"unused", MEANS_NAME, .cost = 7, .precedence = 11, .reach = REACH_MODULE,
                      .languages = STRUCTURED_LANGUAGES,
                      .summary = "a definition that its scope never uses"},
    [FIELD_DEAD] = {"dead", MEANS_PREFIX, .cost = 5, .precedence = 12, .reach = REACH_FILE,
                    .summary = "a directive whose prefix no RUN line enables"},
    [FIELD_LINT] = {"lint", MEANS_RULE, .cost = 9, .precedence = 0, .reach = REACH_FILE,
                    .summary = "a finding of that rule, or with * of any"},
    [FIELD_PASS] = {"pass", MEANS_PASS, .cost = 2, .precedence = 15,
                    .summary = "the banner of a pass in a compiler log"},
    [FIELD_PATH] = {"path", MEANS_PATH, .cost = 0, .summary = "files whose path matches"},
};

bool field_named(struct str name, enum field *field) {
    for (*field = 0; *field < FIELD_COUNT; ++*field)
        if (str_is(name, fields[*field].name))
            return true;
    return false;
}

bool field_nearest(struct str name, enum field *nearest) {
    static const struct {
        const char *word;
        enum field field;
    } synonyms[] = {
        {"op", FIELD_INST},        {"opcode", FIELD_INST}, {"instruction", FIELD_INST},
        {"attribute", FIELD_ATTR}, {"file", FIELD_PATH},   {"dir", FIELD_PATH},
        {"text", FIELD_FULL},      {"word", FIELD_FULL},   {"symbol", FIELD_REFS},
        {"name", FIELD_REFS},      {"define", FIELD_DEFS}, {"func", FIELD_DEFS},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        *nearest = synonyms[i].field;
        if (str_equal_caseless(name, str_of(synonyms[i].word)))
            return true;
    }
    size_t least = SIZE_MAX;
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        size_t distance = str_distance(name, str_of(fields[field].name));
        if (distance < least) {
            least = distance;
            *nearest = field;
        }
    }
    return least <= name.len / 2;
}
