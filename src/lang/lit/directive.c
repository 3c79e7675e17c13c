#include "llgrep/lang/lit/directive.h"

#include "llgrep/base/lines.h"

/* The start of the modifiers that end at `end`, or `end` if there are none. FileCheck allows blanks
 * and repeats in them, as in `{LITERAL, LITERAL}`. */
static size_t modifiers_start(struct str text, size_t end) {
    if (end == 0 || text.ptr[end - 1] != '}')
        return end;
    for (size_t at = end - 1;;) {
        at = str_skip_back(text, at, CHAR_BLANK);
        if (!str_ends(str_upto(text, at), "LITERAL"))
            return end;
        at = str_skip_back(text, at - strlen("LITERAL"), CHAR_BLANK);
        if (at == 0 || !char_in(text.ptr[--at], ",{"))
            return end;
        if (text.ptr[at] == '{')
            return at;
    }
}

static bool is_named_like_check(struct str word) {
    return str_take(&word, "CHECK") && (word.len == 0 || char_in(word.ptr[0], "-_"));
}

/* The `enum prefix_use` bits of `word`. If there are any, also gives its index. */
static size_t find_use(const struct prefixes *prefixes, struct str word, size_t *index) {
    return map_find(&prefixes->uses, word, index) ? prefix_use(prefixes, *index) : 0;
}

/* A prefix starts a word, and a directive's word runs up to its colon. So it is enough to look
 * at the word before each colon, however many prefixes there are. */
bool filecheck_next(const struct prefixes *prefixes, struct str text, struct span *rest,
                    struct directive *directive) {
    text.len = rest->end;
    for (size_t colon; (colon = find_either(text, rest->start, ':', ':')) < text.len;) {
        rest->start = colon + 1;
        size_t end = modifiers_start(text, colon);
        size_t start = skip_prefix_back(text, end);
        struct str word = str_slice(text, start, end);
        struct str prefix = word;
        enum directive_kind kind = filecheck_drop_suffix(&prefix);
        if (prefix.len == 0)
            continue;

        /* A word with a suffix is seldom a prefix as a whole. */
        size_t index = NO_INDEX;
        size_t use = prefix.len == word.len || prefixes->has_suffixed_prefix
                         ? find_use(prefixes, word, &index)
                         : 0;
        if (use & PREFIX_CHECKS) {
            /* The longest prefix wins. */
            prefix = word;
            kind = DIRECTIVE_PLAIN;
        }
        *directive =
            (struct directive){DIRECTIVE_PROSE, kind, .is_literal = end < colon,
                               .prefix = {start, start + prefix.len}, .pattern = colon + 1};
        if (use & PREFIX_CHECKS ||
            (prefix.len < word.len && find_use(prefixes, prefix, &index) & PREFIX_CHECKS)) {
            directive->state = DIRECTIVE_LIVE;
            directive->prefix_index = index;
            rest->start = rest->end;
        } else if (use & PREFIX_COMMENTS && end == colon) {
            break;
        } else if (prefix.len < word.len || end < colon || is_named_like_check(word)) {
            directive->state = DIRECTIVE_DEAD;
        }
        return true;
    }
    rest->start = rest->end;
    return false;
}

bool filecheck_live(const struct prefixes *prefixes, struct str text, struct span line,
                    struct directive *directive) {
    while (filecheck_next(prefixes, text, &line, directive))
        if (directive->state == DIRECTIVE_LIVE)
            return true;
    return false;
}
