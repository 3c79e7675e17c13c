#include "llgrep/lang/lit/near_keyword.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/markers.h"
#include "llgrep/lang/lit/slips.h"

static bool is_command(struct str text) {
    return str_contains(text, "FileCheck") || str_contains(text, "%clang") ||
           str_contains(text, " %s ") || str_ends(text, " %s") || str_contains(text, "<%s") ||
           str_contains(text, "-o %t") || str_contains(text, " %t.") || str_ends(text, " %t");
}

/* A list of features has an operator or a comma between any two words. */
static bool is_feature_list(struct str text) {
    size_t words = 0;
    bool after_word = false;
    for (struct str word; str_take_field(&text, ' ', &word);) {
        if (word.len == 0)
            continue;
        if (after_word && !char_in(word.ptr[0], ",&|)"))
            return false;
        after_word = !char_in(word.ptr[word.len - 1], ",&|(!");
        if (str_ends(word, ".") || str_has_char(word, '%') || str_has_char(word, ':'))
            return false;
        words++;
    }
    return words > 0 && after_word;
}

static bool is_definition(struct str text) {
    return str_starts(text, "%{") && str_has_char(text, '=');
}

static const struct {
    const char *name;
    bool (*takes)(struct str text);
} keywords[] = {
    {"RUN", is_command},        {"REQUIRES", is_feature_list},
    {"XFAIL", is_feature_list}, {"UNSUPPORTED", is_feature_list},
    {"DEFINE", is_definition},  {"REDEFINE", is_definition},
};

static size_t count_marks(struct str word) {
    size_t count = 0;
    for (size_t i = 0; i < word.len; i++)
        count += char_in(word.ptr[i], "xX_-") || char_is(word.ptr[i], CHAR_DIGIT) ? 1 : 0;
    return count;
}

/* Whether `word` is a typing slip for `keyword`. `RUNx`, `XUN` and `R_UN` are not, since people
 * switch a line off in that way on purpose. */
static bool is_slip(struct str word, struct str keyword, bool has_colon) {
    if (str_has_lower_case(word))
        return has_colon && str_equal_caseless(word, keyword);
    size_t most_slips = keyword.len > 7 && has_colon ? 2 : 1;
    return (has_colon || word.len >= keyword.len) && slips_between(word, keyword) <= most_slips &&
           count_marks(word) == count_marks(keyword);
}

bool lit_near_keyword(struct str text, bool has_command, struct near_keyword *found) {
    struct str word = str_upto(text, str_skip(text, 0, CHAR_PREFIX));
    size_t mark = str_skip(text, word.len, CHAR_BLANK);
    bool has_colon = char_in(str_peek(text, mark), ":;");
    if (word.len < 2 || (!has_colon && (mark == word.len || str_has_lower_case(word))))
        return false;
    found->len = has_colon ? mark + 1 : word.len;
    struct str rest = str_trim(str_from(text, found->len));
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        found->keyword = keywords[i].name;
        if (str_is(word, found->keyword) && str_peek(text, word.len) == ':')
            return false;
        if (!is_slip(word, str_of(found->keyword), has_colon))
            continue;
        /* `Requires: SSE` is often prose, and `RUN lines use %s` always is. */
        if (keywords[i].takes == is_feature_list && str_has_lower_case(word) &&
            str_has_upper_case(rest))
            continue;
        if (!has_colon && (str_starts(rest, "line") || str_starts(rest, "command")))
            continue;
        if (keywords[i].takes(rest) || (has_command && keywords[i].takes == is_command))
            return true;
    }
    return false;
}

bool lit_is_test(struct str text) {
    for (size_t at = 0; (at = str_find(text, at, "RUN:")) < text.len; at++)
        if (at == 0 || !char_is(text.ptr[at - 1], CHAR_WORD))
            return true;
    for (struct str line; line_take(&text, &line);) {
        line = str_from(line, skip_markers(line, 0));
        struct near_keyword found;
        if (line.len > 0 && is_command(line) &&
            (str_contains(line, "RUN:") ||
             (lit_near_keyword(line, false, &found) && strcmp(found.keyword, "RUN") == 0)))
            return true;
    }
    return false;
}
