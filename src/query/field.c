#include "llgrep/query/field.h"

#include "llgrep/base/mem.h"

const struct field_info fields[FIELD_COUNT] = {
    [FIELD_REFS] = {"refs", MEANS_NAME, 3, "an IR name in code, definitions included"},
    [FIELD_DEFS] = {"defs", MEANS_NAME, 6, "the definition of a name"},
    [FIELD_USES] = {"uses", MEANS_NAME, 6, "a reference that is not a definition"},
    [FIELD_FULL] = {"full", MEANS_WORDS, 2, "a word anywhere, in either case"},
    [FIELD_CODE] = {"code", MEANS_TOKENS, 3, "whole IR tokens in code"},
    [FIELD_CHECK] = {"check", MEANS_TEXT, 4, "text in a FileCheck directive that runs"},
    [FIELD_RUN] = {"run", MEANS_TEXT, 1, "text in a RUN command"},
    [FIELD_COMMENT] = {"comment", MEANS_WORDS, 4, "a word in any other comment"},
    [FIELD_UNUSED] = {"unused", MEANS_NAME, 7, "a definition that its scope never uses"},
    [FIELD_DEAD] = {"dead", MEANS_PREFIX, 5, "a directive whose prefix no RUN line enables"},
    [FIELD_PATH] = {"path", MEANS_PATH, 0, "files whose path matches"},
};

bool field_named(struct str name, enum field *field) {
    for (*field = 0; *field < FIELD_COUNT; ++*field)
        if (str_is(name, fields[*field].name))
            return true;
    return false;
}

enum field field_nearest(struct str name) {
    static const struct {
        const char *word;
        enum field field;
    } synonyms[] = {
        {"file", FIELD_PATH},   {"dir", FIELD_PATH},  {"text", FIELD_FULL},   {"word", FIELD_FULL},
        {"symbol", FIELD_REFS}, {"name", FIELD_REFS}, {"define", FIELD_DEFS}, {"func", FIELD_DEFS},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (str_equal_caseless(name, str_of(synonyms[i].word)))
            return synonyms[i].field;

    enum field nearest = 0;
    for (enum field field = 1; field < FIELD_COUNT; field++)
        if (str_distance(name, str_of(fields[field].name)) <
            str_distance(name, str_of(fields[nearest].name)))
            nearest = field;
    return nearest;
}
