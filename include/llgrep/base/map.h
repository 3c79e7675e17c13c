/* A hash table from byte strings to sizes, which remembers the order of insertion. */
#ifndef LLGREP_BASE_MAP_H
#define LLGREP_BASE_MAP_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"

#include <stdint.h>

struct map_entry {
    struct span key; /* where the key is in the map's `keys` */
    uint64_t hash;
    size_t value;
};

/* Zero is empty. */
struct map {
    VEC(struct map_entry) entries;
    VEC(size_t) slots; /* An empty slot has 0, and a used one the index of its entry plus 1. */
    struct buf keys;
};

/* The value of `key`, which is copied and given 0 if it is new. Valid until the next put. */
size_t *map_put(struct map *map, struct str key);

/* The index of the entry for `key`, which is added as by `map_put`. */
size_t map_intern(struct map *map, struct str key);

/* Gives the index of the entry for `key`. Returns false if there is none. */
bool map_find(const struct map *map, struct str key, size_t *index);

/* The value of `key`, or NULL. */
const size_t *map_get(const struct map *map, struct str key);

/* The value of `key`, or 0. */
size_t map_value(const struct map *map, struct str key);

/* The key of the entry at `index`. */
struct str map_key(const struct map *map, size_t index);

/* FNV-1a. It is stored in fingerprints, so it must never change. */
uint64_t str_hash(struct str text);

/* The hash that the map uses. It takes eight bytes at a time, and may differ between releases and
 * machines.
 */
uint64_t str_hash_quickly(struct str text);

/* Empties the map in constant time, keeping its memory. */
void map_clear(struct map *map);

void map_free(struct map *map);

#endif
