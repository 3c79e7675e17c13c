#include "llgrep/query/prefilter.h"

#include "llgrep/lang/name.h"
#include "llgrep/query/global_scan.h"

void prefilter_add(struct prefilter *prefilter, const struct literals *literals, bool caseless,
                   bool escapable) {
    literals_add_to(&prefilter->literals, literals);
    prefilter->caseless |= caseless || literals->caseless;
    prefilter->escapable |= escapable;
}

void prefilter_absorb(struct prefilter *prefilter, const struct prefilter *other) {
    struct literals literals = literals_of(&other->literals);
    prefilter_add(prefilter, &literals, other->caseless, other->escapable);
}

/* A short literal would slow the search for all the others, so each short length gets its own
 * set. */
static void prepare_sets(struct prefilter *prefilter) {
    enum {
        FEW = 8 /* One set tells this many literals apart, however short they are. */
    };
    bool are_few = prefilter->literals.len <= FEW;
    VEC(struct str) group = {0};
    for (size_t width = are_few ? SIEVE_BYTES : 1; width <= SIEVE_BYTES; width++) {
        group.len = 0;
        for (size_t i = 0; i < prefilter->literals.len; i++)
            if (are_few || MIN(prefilter->literals.items[i].len, SIEVE_BYTES) == width)
                VEC_PUSH(&group, literal_str(&prefilter->literals.items[i]));
        if (group.len > 0)
            prefilter->sets[prefilter->scan_count++] =
                needle_set_make(group.items, group.len, simd_kernels());
    }
    bool has_last_group = group.len > 0;
    free(group.items);

    /* One pass through a sieve is faster than the scans for globals. */
    if (prefilter->scan_count == 1 && has_last_group && needle_set_is_sieved(prefilter->sets[0]))
        prefilter->globals = NULL;
    if (prefilter->globals)
        prefilter->scan_count = GLOBAL_SCANS;
    if (prefilter->escapable)
        prefilter->scan_count++;
    assert(prefilter->scan_count <= MOST_SCANS);
}

void alphabet_add(struct buf *alphabet, struct str text) {
    for (size_t i = 0; i < text.len; i++)
        if (!str_has_char(buf_str(alphabet), text.ptr[i]))
            buf_add_char(alphabet, text.ptr[i]);
}

void prefilter_prepare(struct prefilter *prefilter) {
    bool seen[256] = {false}; /* `alphabet_add` is too slow for thousands of literals. */

    for (size_t i = 0; i < prefilter->literals.len; i++) {
        struct str literal = literal_str(&prefilter->literals.items[i]);
        for (size_t j = 0; j < literal.len; j++) {
            if (!seen[(uint8_t)literal.ptr[j]])
                buf_add_char(&prefilter->alphabet, literal.ptr[j]);
            seen[(uint8_t)literal.ptr[j]] = true;
        }
        if (prefilter->literals.len <= MOST_NEEDLES)
            prefilter->needles[prefilter->scan_count++] =
                needle_make(literal, prefilter->caseless, prefilter->escapable ? '\\' : '\0');
    }
    if (prefilter->literals.len > MOST_NEEDLES)
        prepare_sets(prefilter);
}

size_t find_escape(struct str alphabet, struct str text, size_t offset) {
    while ((offset = str_find_char(text, offset, '\\')) < text.len &&
           !name_escape_may_spell(alphabet, text, offset))
        offset++;
    return offset;
}

static size_t scan(const struct prefilter *prefilter, size_t index, struct str text,
                   size_t offset) {
    if (prefilter->literals.len > MOST_NEEDLES) {
        if (prefilter->escapable && index == prefilter->scan_count - 1)
            return find_escape(buf_str(&prefilter->alphabet), text, offset);
        return prefilter->globals ? global_scan(index, prefilter->globals, text, offset)
                                  : needle_set_find(prefilter->sets[index], text, offset);
    }
    /* Most backslashes only continue a line, and those are passed over. */
    const struct needle *needle = &prefilter->needles[index];
    while ((offset = needle_find(needle, text, offset)) < text.len && text.ptr[offset] == '\\' &&
           !name_escape_may_spell(needle->literal, text, offset))
        offset++;
    return offset;
}

bool candidates_start(struct candidates *candidates, const struct prefilter *prefilter,
                      struct str text) {
    bool any = prefilter_is_open(prefilter);
    assert(any || prefilter->scan_count > 0);
    candidates->prefilter = prefilter;
    for (size_t i = 0; i < prefilter->scan_count; i++) {
        candidates->next[i] = scan(prefilter, i, text, 0);
        any = any || candidates->next[i] < text.len;
    }
    return any;
}

size_t candidates_next(struct candidates *candidates, struct str text, size_t offset) {
    const struct prefilter *prefilter = candidates->prefilter;
    size_t first = prefilter_is_open(prefilter) ? offset : text.len;
    for (size_t i = 0; i < prefilter->scan_count; i++) {
        if (candidates->next[i] < offset)
            candidates->next[i] = scan(prefilter, i, text, offset);
        first = MIN(first, candidates->next[i]);
    }
    return first;
}

void prefilter_free(struct prefilter *prefilter) {
    for (size_t i = 0; i < MOST_SCANS; i++)
        needle_set_free(prefilter->sets[i]);
    free(prefilter->literals.items);
    buf_free(&prefilter->alphabet);
}
