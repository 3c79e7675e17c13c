/* Lists the live directives of a file. It gives what `filecheck_live` would for each line, but
 * calls that function for few of them, since half the lines of a generated test are directives. */
#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/directive.h"

#include <limits.h>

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
    /* A test has few different openings. This is a cache of them: indexes into `out`, by hash. */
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
