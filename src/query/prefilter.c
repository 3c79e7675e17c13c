#include "llgrep/query/prefilter.h"

#include "llgrep/base/mem.h"

void prefilter_init(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                    bool escapable) {
    prefilter->literals = *literals;
    for (size_t i = 0; i < literals->count; i++)
        prefilter->needles[i] =
            needle_make(literal_str(&prefilter->literals.items[i]), caseless || literals->caseless,
                        escapable ? '\\' : '\0');
}

/* Whether the backslash at `offset` could spell a byte of the needle. Most only continue a line. */
static bool may_spell(const struct needle *needle, struct str text, size_t offset) {
    int byte = char_from_hex(str_peek(text, offset + 1), str_peek(text, offset + 2));
    for (size_t i = 0; i < needle->literal.len; i++) {
        char c = needle->literal.ptr[i];
        if (c == '\\' || (byte >= 0 && char_lower((char)byte) == char_lower(c)))
            return true;
    }
    return false;
}

static size_t find(const struct needle *needle, struct str text, size_t offset) {
    while ((offset = needle_find(needle, text, offset)) < text.len && text.ptr[offset] == '\\' &&
           !may_spell(needle, text, offset))
        offset++;
    return offset;
}

bool candidates_start(struct candidates *candidates, const struct prefilter *prefilter,
                      struct str text) {
    bool any = prefilter_is_open(prefilter);
    candidates->prefilter = prefilter;
    for (size_t i = 0; i < prefilter->literals.count; i++) {
        candidates->next[i] = find(&prefilter->needles[i], text, 0);
        any = any || candidates->next[i] < text.len;
    }
    return any;
}

size_t candidates_next(struct candidates *candidates, struct str text, size_t offset) {
    const struct prefilter *prefilter = candidates->prefilter;
    size_t first = prefilter_is_open(prefilter) ? offset : text.len;
    for (size_t i = 0; i < prefilter->literals.count; i++) {
        if (candidates->next[i] < offset)
            candidates->next[i] = find(&prefilter->needles[i], text, offset);
        first = MIN(first, candidates->next[i]);
    }
    return first;
}
