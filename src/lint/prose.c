#include "llgrep/lint/prose.h"

/* A sentence about a test often starts with one of these words, and a pattern never does. */
#define OPENING_WORDS                                                                              \
    "that the if whether is are was has have had does doesn't don't can can't cannot should "      \
    "shouldn't will won't would must may might we it its it's this these those there here an "     \
    "lines line directives directive checks prefix prefixes for only also but because since "      \
    "when where which how why needs uses supports requires with without of on below above"
#define COMMON_WORDS OPENING_WORDS " a at to in be as by so no all from do and or not"

bool has_filecheck_syntax(struct linter *linter, struct str text) {
    parts_parse(&linter->parts, text, (struct span){0, text.len}, false);
    for (size_t i = 0; i < linter->parts.len; i++)
        if (linter->parts.items[i].kind != PART_TEXT && !linter->parts.items[i].error)
            return true;
    return false;
}

bool is_sentence(struct str text) {
    size_t words = 0;
    size_t common = 0;
    for (struct str word; str_take_field(&text, ' ', &word);) {
        if (word.len == 0)
            continue;
        if (words++ == 0 && str_is_among_caseless(word, OPENING_WORDS))
            return true;
        if (str_is_among(word, COMMON_WORDS))
            common++;
    }
    return common >= 2 && common * 6 >= words;
}

bool is_remark(struct str word) {
    for (size_t start = 0, end; start < word.len; start = end + 1) {
        end = str_skip(word, start, CHAR_LETTER);
        if (str_is_among_caseless(str_slice(word, start, end),
                                  "TODO FIXME NOTE XXX COM DISABLED IGNORE XFAIL RUN"))
            return true;
    }
    return false;
}
