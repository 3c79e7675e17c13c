/* Seeded random numbers, the same on every machine. */
#ifndef LLGREP_TESTS_UNIT_RANDOM_H
#define LLGREP_TESTS_UNIT_RANDOM_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

/* A number from 0 up to, but not including, `limit`. */
static inline size_t random_below(struct random *random, size_t limit) {
    assert(limit > 0);
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random->state >> 33) % limit;
}

#define RANDOM_ITEM(random, array) ((array)[random_below(random, sizeof(array) / sizeof *(array))])

#endif
