#include "llgrep/lang/lit/directive.h"

#include "llgrep/base/lines.h"

/* Where the list of modifiers that ends at `end` starts: `{LITERAL}`, with blanks and repeats
 * allowed. That is `end` if there is none. */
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
            prefix = word; /* the longest prefix wins */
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

/* Most directives open just as the one on the line above does, and are then of the same kind. Adds
 * those that follow the last one in that way. */
static void add_repeats(directive_vec *out, struct str text) {
    struct live_directive last = *VEC_LAST(out);
    struct str opening = str_slice(text, last.line.start, last.pattern.start);
    while (text.len - last.line.end >= opening.len &&
           memcmp(text.ptr + last.line.end, opening.ptr, opening.len) == 0) {
        size_t shift = last.line.end - last.line.start;
        size_t newline = find_either(text, last.pattern.start + shift, '\n', '\n');
        last.line = (struct span){last.line.end, MIN(newline + 1, text.len)};
        last.prefix = (struct span){last.prefix.start + shift, last.prefix.end + shift};
        last.pattern = (struct span){last.pattern.start + shift, line_content(text, last.line).end};
        VEC_PUSH(out, last);
    }
}

void filecheck_find_all(directive_vec *out, const struct prefixes *prefixes, struct str text) {
    struct span line = {0, 0};
    for (size_t colon; (colon = str_find_char(text, line.end, ':')) < text.len;) {
        struct span rest = {colon, line_after(text, colon)};
        size_t floor = line.end;
        line.end = rest.end;
        struct directive found;
        if (!filecheck_live(prefixes, text, rest, &found))
            continue;
        line.start = line_start(text, floor, found.prefix.start);
        VEC_PUSH(out, (struct live_directive){line,
                                              found.prefix,
                                              {found.pattern, line_content(text, line).end},
                                              found.prefix_index,
                                              found.kind,
                                              found.is_literal});
        add_repeats(out, text);
        line = VEC_LAST(out)->line;
    }
}
