#include "llgrep/base/map.h"

uint64_t str_hash(struct str text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * 0x100000001b3;
    return hash;
}

/* Most keys are short, and take two loads that may overlap. Folding brings the high bits down to
 * the slot number. */
static inline uint64_t hash_of(struct str key) {
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash = key.len;
    uint64_t word = 0;
    if (key.len >= sizeof word) {
        for (size_t i = 0; i + sizeof word < key.len; i += sizeof word) {
            memcpy(&word, key.ptr + i, sizeof word);
            hash = (hash ^ word) * odd;
            hash ^= hash >> 32;
        }
        memcpy(&word, key.ptr + key.len - sizeof word, sizeof word);
    } else if (key.len >= sizeof(uint32_t)) {
        uint32_t halves[2];
        memcpy(&halves[0], key.ptr, sizeof *halves);
        memcpy(&halves[1], key.ptr + key.len - sizeof *halves, sizeof *halves);
        word = (uint64_t)halves[0] << 32 | halves[1];
    } else {
        for (size_t i = 0; i < key.len; i++)
            word = (word | (unsigned char)key.ptr[i]) << 8;
    }
    hash = (hash ^ word) * odd;
    hash = (hash ^ hash >> 32) * odd;
    return hash ^ hash >> 32;
}

uint64_t str_hash_quickly(struct str text) {
    return hash_of(text);
}

/* The slot that holds `key`, or the empty one where it belongs. */
static inline size_t *find_slot(const struct map *map, struct str key, uint64_t hash) {
    for (size_t probe = (size_t)hash;; probe++) {
        size_t *slot = &map->slots.items[probe & (map->slots.len - 1)];
        if (*slot == 0 ||
            (map->entries.items[*slot - 1].hash == hash && str_equal(map_key(map, *slot - 1), key)))
            return slot;
    }
}

static void grow(struct map *map) {
    size_t count = MAX(map->slots.len * 4, 64);
    map->slots.len = 0;
    VEC_RESERVE(&map->slots, count);
    map->slots.len = count;
    memset(map->slots.items, 0, count * sizeof *map->slots.items);
    for (size_t i = 0; i < map->entries.len; i++)
        *find_slot(map, map_key(map, i), map->entries.items[i].hash) = i + 1;
}

size_t map_intern(struct map *map, struct str key) {
    if (map->entries.len * 2 >= map->slots.len)
        grow(map);
    uint64_t hash = hash_of(key);
    size_t *slot = find_slot(map, key, hash);
    if (*slot == 0) {
        struct span stored = {map->keys.len, map->keys.len + key.len};
        buf_add(&map->keys, key);
        VEC_PUSH(&map->entries, (struct map_entry){.key = stored, .hash = hash});
        *slot = map->entries.len;
    }
    return *slot - 1;
}

size_t *map_put(struct map *map, struct str key) {
    size_t index = map_intern(map, key);
    return &map->entries.items[index].value;
}

bool map_find(const struct map *map, struct str key, size_t *index) {
    size_t slot = map->entries.len > 0 ? *find_slot(map, key, hash_of(key)) : 0;
    *index = slot - 1;
    return slot > 0;
}

const size_t *map_get(const struct map *map, struct str key) {
    size_t index;
    return map_find(map, key, &index) ? &map->entries.items[index].value : NULL;
}

size_t map_value(const struct map *map, struct str key) {
    const size_t *value = map_get(map, key);
    return value ? *value : 0;
}

struct str map_key(const struct map *map, size_t index) {
    return str_at(buf_str(&map->keys), map->entries.items[index].key);
}

void map_clear(struct map *map) {
    map->entries.len = map->slots.len = map->keys.len = 0;
}

void map_free(struct map *map) {
    free(map->entries.items);
    free(map->slots.items);
    buf_free(&map->keys);
}
