/* Each literal is known by a window of a few of its bytes. Where there are few windows, as among
 * names that all have `llvm`, a vector sieve finds them; otherwise each position is looked up in a
 * bitmap. A window tells where the literals that have it start and end, and their hashes decide. */
#include "llgrep/base/needle_set.h"

#include "llgrep/base/find.h"
#include "llgrep/base/map.h"
#include "llgrep/base/mem.h"

enum {
    LONGEST = 24,
    MOST_SIEVED = 40, /* With more windows than this, the sieve passes too much. */
    BUCKETS = 8,
};

/* A literal is cut to one of these, so that a place needs only a few hashes. */
static const uint8_t lengths[] = {1, 2, 3, 4, 6, 8, 12, 16, LONGEST};

/* Where the literals whose windows have one hash may start and end. */
struct placing {
    uint32_t offsets; /* a bit for each offset that the window has in a literal */
    uint32_t lengths; /* a bit for each of the `lengths` that they are cut to */
};

struct slot {
    uint64_t hash;
    size_t first; /* the index of a literal plus 1, so that an empty slot has 0 */
};

struct needle_set {
    size_t width; /* the length of a window */
    uint32_t mask;
    struct sieve sieve;
    const struct kernel *kernel; /* NULL if there is no sieve */
    unsigned window_shift, slot_shift;
    uint8_t *bitmap;          /* indexed by the hash of a window */
    struct placing *placings; /* indexed by that hash divided by 8 */
    struct slot *slots;
    size_t *next; /* For each literal, this has the next with its hash, counted like `first`. */
};

static uint32_t window_at(const struct needle_set *set, const char *at, size_t left) {
    uint32_t bytes = 0;
    if (left >= sizeof bytes)
        memcpy(&bytes, at, sizeof bytes);
    else
        memcpy(&bytes, at, left);
    return (bytes | 0x20202020) & set->mask;
}

static size_t window_hash(const struct needle_set *set, uint32_t window) {
    return (window * 0x9e3779b1U) >> set->window_shift;
}

static uint64_t hash_of(const char *at, size_t len) {
    uint64_t hash = len;
    for (size_t done = 0; done < len; done += sizeof hash) {
        uint64_t bytes = 0;
        if (len >= sizeof bytes)
            memcpy(&bytes, at + MIN(done, len - sizeof bytes), sizeof bytes);
        else
            for (size_t i = 0; i < len; i++)
                bytes = bytes << 8 | (uint8_t)at[i];
        hash = (hash ^ hash >> 29 ^ (bytes | 0x2020202020202020)) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

static struct slot *slot_of(const struct needle_set *set, uint64_t hash) {
    size_t last = (size_t)(UINT64_MAX >> set->slot_shift);
    size_t index = (size_t)(hash >> set->slot_shift);
    while (set->slots[index].first != 0 && set->slots[index].hash != hash)
        index = (index + 1) & last;
    return &set->slots[index];
}

static size_t length_class(size_t len) {
    size_t class = COUNT_OF(lengths) - 1;
    while (lengths[class] > len)
        class --;
    return class;
}

static struct str window_key(const uint32_t *window) {
    return (struct str){(const char *)window, sizeof *window};
}

/* The window that most literals share, if many do; otherwise the rarest. */
static size_t choose_window(const struct needle_set *set, struct str literal,
                            const struct map *shares, size_t count) {
    size_t best = 0;
    size_t best_score = 0;
    for (size_t offset = 0; offset + set->width <= literal.len; offset++) {
        uint32_t window = window_at(set, literal.ptr + offset, set->width);
        size_t share = map_value(shares, window_key(&window));
        size_t score = count > MOST_SIEVED && share * BUCKETS >= count ? share << 10 : 1;
        for (size_t i = 0; i < set->width; i++)
            score += byte_rarity(literal.ptr[offset + i], true);
        if (score > best_score) {
            best = offset;
            best_score = score;
        }
    }
    return best;
}

static void add_literal(struct needle_set *set, struct str literal, size_t index, size_t offset,
                        struct map *windows) {
    uint32_t window = window_at(set, literal.ptr + offset, set->width);
    size_t hash = window_hash(set, window);
    map_put(windows, window_key(&window));
    set->bitmap[hash / 8] |= (uint8_t)(1U << hash % 8);
    set->placings[hash / 8].offsets |= 1U << offset;
    set->placings[hash / 8].lengths |= 1U << length_class(literal.len);

    uint64_t whole = hash_of(literal.ptr, literal.len);
    struct slot *slot = slot_of(set, whole);
    set->next[index] = slot->first;
    *slot = (struct slot){whole, index + 1};
}

/* Fails if a window is not ASCII. */
static bool fill_sieve(struct sieve *sieve, const struct map *windows, size_t width) {
    sieve->width = width;
    for (size_t i = 0; i < windows->entries.len; i++) {
        uint8_t bucket = (uint8_t)(1U << i % BUCKETS);
        for (size_t j = 0; j < width; j++) {
            uint8_t byte = (uint8_t)map_key(windows, i).ptr[j];
            if (byte >= 0x80)
                return false;
            sieve->low[j][byte & 15] |= bucket;
            sieve->high[j][byte >> 4] |= bucket;
            sieve->high[j][(byte & ~0x20) >> 4] |= bucket;
        }
    }
    return true;
}

static struct str cut(struct str literal) {
    return str_upto(literal, lengths[length_class(literal.len)]);
}

struct needle_set *needle_set_make(const struct str *literals, size_t count,
                                   const struct kernel *kernel) {
    struct needle_set *set = mem_alloc(1, sizeof *set);
    set->width = SIEVE_BYTES;
    for (size_t i = 0; i < count; i++)
        set->width = MIN(set->width, literals[i].len);
    assert(set->width > 0);
    memset(&set->mask, 0xff, set->width);

    unsigned bits = 2; /* for at least twice as many slots as literals */
    while ((size_t)1 << bits < 2 * count)
        bits++;
    unsigned window_bits = MIN(MAX(bits + 5, 15), 22);
    set->slot_shift = 64 - bits;
    set->window_shift = 32 - window_bits;
    set->bitmap = mem_alloc((size_t)1 << (window_bits - 3), 1);
    set->placings = mem_alloc((size_t)1 << (window_bits - 3), sizeof *set->placings);
    set->slots = mem_alloc((size_t)1 << bits, sizeof *set->slots);
    set->next = mem_alloc(count, sizeof *set->next);

    struct map shares = {0};
    struct map windows = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t offset = 0; offset + set->width <= cut(literals[i]).len; offset++) {
            uint32_t window = window_at(set, literals[i].ptr + offset, set->width);
            ++*map_put(&shares, window_key(&window));
        }
    }
    for (size_t i = 0; i < count; i++)
        add_literal(set, cut(literals[i]), i, choose_window(set, cut(literals[i]), &shares, count),
                    &windows);
    if (kernel->sift && windows.entries.len <= MOST_SIEVED &&
        fill_sieve(&set->sieve, &windows, set->width))
        set->kernel = kernel;
    map_free(&shares);
    map_free(&windows);
    return set;
}

bool needle_set_is_sieved(const struct needle_set *set) {
    return set->kernel != NULL;
}

static void mark(const struct needle_set *set, size_t first, bool *found) {
    for (size_t at = found[first - 1] ? 0 : first; at > 0; at = set->next[at - 1])
        found[at - 1] = true;
}

/* Whether a literal has its window at `position`. With `found`, it marks all that do instead. */
static bool verify(const struct needle_set *set, struct str text, size_t position,
                   struct placing placing, bool *found) {
    for (unsigned offsets = placing.offsets; offsets != 0; offsets &= offsets - 1) {
        size_t offset = (size_t)__builtin_ctz(offsets);
        for (unsigned classes = placing.lengths; classes != 0 && offset <= position;
             classes &= classes - 1) {
            size_t len = lengths[__builtin_ctz(classes)];
            if (len < offset + set->width || len > text.len - (position - offset))
                continue;
            size_t first = slot_of(set, hash_of(text.ptr + position - offset, len))->first;
            if (first != 0 && !found)
                return true;
            if (first != 0)
                mark(set, first, found);
        }
    }
    return false;
}

static inline bool may_be_window(const struct needle_set *set, const char *at, size_t left) {
    size_t hash = window_hash(set, window_at(set, at, left));
    return set->bitmap[hash / 8] >> hash % 8 & 1;
}

static size_t search(const struct needle_set *set, struct str text, size_t offset, bool *found) {
    size_t roomy =
        text.len - MIN(text.len, SIEVE_BYTES - 1); /* a whole word can be read before this */
    for (; offset + set->width <= text.len; offset++) {
        if (!set->kernel)
            while (offset + 1 < roomy && !may_be_window(set, text.ptr + offset, SIEVE_BYTES))
                offset++;
        else if (offset + 1 < roomy)
            offset += set->kernel->sift(text.ptr + offset, roomy - 1 - offset, &set->sieve);
        const char *at = text.ptr + offset;
        if (may_be_window(set, at, text.len - offset) &&
            verify(set, text, offset,
                   set->placings[window_hash(set, window_at(set, at, text.len - offset)) / 8],
                   found))
            return offset;
    }
    return text.len;
}

size_t needle_set_find(const struct needle_set *set, struct str text, size_t offset) {
    return search(set, text, offset, NULL);
}

void needle_set_mark(const struct needle_set *set, struct str text, bool *found) {
    search(set, text, 0, found);
}

void needle_set_free(struct needle_set *set) {
    if (!set)
        return;
    free(set->bitmap);
    free(set->placings);
    free(set->slots);
    free(set->next);
    free(set);
}
