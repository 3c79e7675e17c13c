#include "llgrep/query/prefilter.h"

#include "llgrep/lang/name.h"

void prefilter_init(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                    bool escapable) {
    prefilter->literals = *literals;
    for (size_t i = 0; i < literals->count; i++)
        prefilter->needles[i] =
            needle_make(literal_str(&prefilter->literals.items[i]), caseless || literals->caseless,
                        escapable ? '\\' : '\0');
}

/* Most backslashes only continue a line, and those are passed over. */
static size_t find(const struct needle *needle, struct str text, size_t offset) {
    while ((offset = needle_find(needle, text, offset)) < text.len && text.ptr[offset] == '\\' &&
           !name_escape_may_spell(needle->literal, text, offset))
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
