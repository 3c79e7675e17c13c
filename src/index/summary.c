#include "llgrep/index/summary.h"

#include "llgrep/lang/name.h"

#include <pthread.h>

enum {
    GRAM_LENGTH = 4,
    CODE_BITS = 6,
    GRAM_COUNT = 1 << (GRAM_LENGTH * CODE_BITS),
    BITS_PER_GRAM = 10,
    PROBES = 5,
    MOST_LITERALS = 256, /* Testing more would take longer than reading the file. */
};

/* Each character of a name has a code from 1 up, the same in both letter cases. Every other byte
 * has the code 0. A gram is the codes of four such characters in a row. */
static uint8_t codes[256];

static void assign_codes(void) {
    uint8_t count = 0;
    for (size_t byte = COUNT_OF(codes); byte-- > 0;) {
        uint8_t lower = (uint8_t)char_lower((char)byte);
        if (char_is((char)byte, CHAR_NAME))
            codes[byte] = lower == byte ? ++count : codes[lower];
    }
    assert(count < 1 << CODE_BITS);
}

static void prepare_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, assign_codes);
}

/* Reads a text gram by gram. Zero is at its start. */
struct grams {
    uint32_t last;
    size_t run; /* How many name characters have come in a row. */
};

/* Returns whether `c` completes a gram. */
static inline bool grams_take(struct grams *grams, char c) {
    uint8_t code = codes[(uint8_t)c];
    grams->last = (grams->last << CODE_BITS | code) & (GRAM_COUNT - 1);
    grams->run = code ? grams->run + 1 : 0;
    return grams->run >= GRAM_LENGTH;
}

static size_t probe(uint32_t gram, size_t number, size_t bits) {
    uint64_t hash = (gram + (uint64_t)number * GRAM_COUNT + 1) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 31) * 0xbf58476d1ce4e5b9;
    return (size_t)((hash >> 32) * bits >> 32);
}

/* Sets the bit of `escapes` for the code of each character that an escape spells. Bit 0 is set by
 * any backslash. */
static void add_escapes(struct summariser *summariser, struct str text) {
    for (size_t at = 0; (at = str_find_char(text, at, '\\')) < text.len; at++) {
        int byte = name_escaped_byte(text, at);
        summariser->has_numbered_escape |= byte == ESCAPES_ANY_BYTE;
        summariser->escapes |= 1 | (uint64_t)1 << (byte >= 0 ? codes[byte] : 0);
    }
}

void summariser_add(struct summariser *summariser, struct str lines) {
    prepare_once();
    add_escapes(summariser, lines);
    if (!summariser->seen)
        summariser->seen = mem_alloc(GRAM_COUNT / 8, 1);
    uint8_t *seen = summariser->seen;
    struct grams grams = {0};
    for (size_t i = 0; i < lines.len; i++) {
        /* No real gram is 0, so 0 stands for "no gram ends here" and counts as seen. That saves a
         * branch which is hard to predict. */
        uint32_t gram = grams_take(&grams, lines.ptr[i]) ? grams.last : 0;
        if (!((seen[gram / 8] | (gram == 0)) >> gram % 8 & 1)) {
            seen[gram / 8] |= (uint8_t)(1U << gram % 8);
            VEC_PUSH(&summariser->grams, gram);
        }
    }
}

struct summary summariser_finish(struct summariser *summariser, enum language_id read_as,
                                 unsigned languages) {
    size_t size = (summariser->grams.len * BITS_PER_GRAM / 64 + 1) * 8;
    summariser->filter.len = 0;
    uint8_t *filter = memset(buf_reserve(&summariser->filter, size), 0, size);
    for (size_t i = 0; i < summariser->grams.len; i++) {
        summariser->seen[summariser->grams.items[i] / 8] = 0;
        for (size_t j = 0; j < PROBES; j++) {
            size_t bit = probe(summariser->grams.items[i], j, size * 8);
            filter[bit / 8] |= (uint8_t)(1U << bit % 8);
        }
    }
    /* Only MIR's YAML has escapes such as `\x41`. In IR they are ordinary text, and common in the
     * strings of a real program. */
    bool spells_anything = summariser->has_numbered_escape && read_as != LANGUAGE_IR;
    struct summary summary = {spells_anything ? UINT64_MAX : summariser->escapes,
                              {summariser->filter.ptr, size},
                              read_as,
                              languages};
    summariser->grams.len = 0;
    summariser->escapes = 0;
    summariser->has_numbered_escape = false;
    return summary;
}

struct summary summary_make(struct summariser *summariser, struct str text) {
    summariser_add(summariser, text);
    return summariser_finish(summariser, LANGUAGE_OTHER, 0);
}

static bool may_have_literal(const struct summary *summary, struct str literal) {
    struct grams grams = {0};
    for (size_t i = 0; i < literal.len; i++) {
        bool is_complete = grams_take(&grams, literal.ptr[i]);
        for (size_t j = 0; is_complete && j < PROBES; j++) {
            size_t bit = probe(grams.last, j, summary->filter.len * 8);
            if (!((uint8_t)summary->filter.ptr[bit / 8] >> bit % 8 & 1))
                return false;
        }
    }
    return true;
}

bool summary_may_have(const struct summary *summary, const struct prefilter *prefilter) {
    prepare_once();
    if (prefilter_is_open(prefilter) || prefilter->literals.len > MOST_LITERALS)
        return true;
    for (size_t i = 0; prefilter->escapable && i < prefilter->alphabet.len; i++)
        if (summary->escapes >> codes[(uint8_t)prefilter->alphabet.ptr[i]] & 1)
            return true;
    for (size_t i = 0; i < prefilter->literals.len; i++)
        if (may_have_literal(summary, literal_str(&prefilter->literals.items[i])))
            return true;
    return false;
}

void summariser_free(struct summariser *summariser) {
    free(summariser->seen);
    free(summariser->grams.items);
    buf_free(&summariser->filter);
}
