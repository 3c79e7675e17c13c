#include "llgrep/lang/lit/directive.h"

#include "llgrep/base/lines.h"

#include <limits.h>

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

/* Whether the text has the same bytes at `offset` as in `span`, which lies before that. */
static bool repeats_at(struct str text, struct span span, size_t offset) {
    size_t len = span.end - span.start;
    if (offset + len + LANES > text.len)
        return str_starts_str(str_from(text, offset), str_at(text, span));
    for (size_t i = 0;; i += LANES) {
        size_t same =
            lanes_first(lanes_at(text.ptr + span.start + i) != lanes_at(text.ptr + offset + i));
        if (i + same >= len || same < LANES)
            return i + same >= len;
    }
}

/* The offset of the next newline, or the length. This looks at enough bytes at once to cover most
 * patterns, so that the processor need not guess how long each one is. */
static size_t find_newline(struct str text, size_t offset) {
    enum {
        WINDOW = 4 * LANES
    };
    for (; offset + WINDOW <= text.len; offset += WINDOW) {
        uint64_t newlines = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < WINDOW; i += LANES)
            newlines |= lanes_bits(lanes_at(text.ptr + offset + i) == '\n') << i;
        if (newlines != 0)
            return offset + (size_t)__builtin_ctzll(newlines);
    }
    return str_find_char(text, offset, '\n');
}

/* The text of a directive's line up to and with its colon. */
static struct span opening_of(const struct live_directive *directive) {
    return (struct span){directive->line.start, directive->pattern.start};
}

/* The directive on the line at `start`, which has the same opening as `model`. */
static inline struct live_directive repeated_at(struct str text, struct live_directive model,
                                                size_t start) {
    size_t shift = start - model.line.start;
    size_t newline = find_newline(text, model.pattern.start + shift);
    model.line = (struct span){start, MIN(newline + 1, text.len)};
    model.prefix = (struct span){model.prefix.start + shift, model.prefix.end + shift};
    model.pattern = (struct span){model.pattern.start + shift, line_content(text, model.line).end};
    return model;
}

/* Adds the lines right after the last directive that have its opening. Most directives are such. */
static void add_repeats(directive_vec *out, struct str text) {
    struct live_directive first = *VEC_LAST(out);
    for (size_t start = first.line.end; repeats_at(text, opening_of(&first), start);
         start = VEC_LAST(out)->line.end)
        VEC_PUSH(out, repeated_at(text, first, start));
}

/* Adds the live directive of `line`. Returns false if it has none. */
static bool add_line(directive_vec *out, const struct prefixes *prefixes, struct str text,
                     struct span line) {
    struct directive found;
    if (!filecheck_live(prefixes, text, line, &found))
        return false;
    struct span pattern = {found.pattern, line_content(text, line).end};
    VEC_PUSH(out, (struct live_directive){line, found.prefix, pattern, found.prefix_index,
                                          found.kind, found.is_literal});
    return true;
}

/* The bytes that can stand before the colon of a live directive, other than those of a count. */
struct last_bytes {
    bool has[UCHAR_MAX + 1];
};

static struct last_bytes last_bytes_of(const struct prefixes *prefixes) {
    struct last_bytes last = {.has['}'] = true};
    for (size_t i = 0; i < COUNT_OF(directive_suffixes); i++)
        last.has[(unsigned char)directive_suffixes[i][strlen(directive_suffixes[i]) - 1]] = true;
    for (size_t i = 0; i < prefixes->uses.entries.len; i++) {
        struct str prefix = map_key(&prefixes->uses, i);
        if (prefix_use(prefixes, i) & PREFIX_CHECKS)
            last.has[(unsigned char)prefix.ptr[prefix.len - 1]] = true;
    }
    return last;
}

static bool may_end_directive(const struct last_bytes *last, struct str text, size_t colon) {
    size_t count = str_skip_back(text, colon, CHAR_DIGIT);
    return colon > 0 && (last->has[(unsigned char)text.ptr[colon - 1]] ||
                         (count > 0 && text.ptr[count - 1] == '-'));
}

/* Labels, metadata and MIR have many colons. This passes over nearly all of those. */
static size_t find_likely_colon(const struct last_bytes *last, struct str text, size_t offset) {
    while ((offset = str_find_char(text, offset, ':')) < text.len &&
           !may_end_directive(last, text, offset))
        offset++;
    return offset;
}

void filecheck_find_all(directive_vec *out, const struct prefixes *prefixes, struct str text) {
    struct last_bytes last = last_bytes_of(prefixes);
    /* A test has few different openings. By the hash of one, this has a directive that may have it.
     */
    size_t models[64] = {0};
    out->len = 0;
    for (size_t colon, done = 0; (colon = find_likely_colon(&last, text, done)) < text.len;) {
        size_t start = line_start(text, done, colon);
        size_t *model = &models[str_hash_quickly(str_slice(text, start, colon)) % COUNT_OF(models)];
        if (*model < out->len && repeats_at(text, opening_of(&out->items[*model]), start)) {
            VEC_PUSH(out, repeated_at(text, out->items[*model], start));
        } else {
            done = line_after(text, colon);
            if (!add_line(out, prefixes, text, (struct span){start, done}))
                continue;
            *model = out->len - 1;
        }
        add_repeats(out, text);
        done = VEC_LAST(out)->line.end;
    }
}
