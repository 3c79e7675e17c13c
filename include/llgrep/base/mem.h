/* Allocation that cannot fail, and growable arrays.
 *
 * Running out of memory here ends the program with a message and status 2. The one allocation
 * that is likely to fail, a file's contents, is made in os/file.c, which recovers. */
#ifndef LLGREP_BASE_MEM_H
#define LLGREP_BASE_MEM_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Stands where an index would, if there is none. */
#define NO_INDEX SIZE_MAX

/* The items of an array from index `start` up to, but not including, `end`. */
struct range {
    size_t start, end;
};

/* Reports that memory ran out, and exits. */
_Noreturn void mem_exhausted(void);

/* Returns `pointer`, the result of some other allocator, unless it is NULL. */
void *mem_check(void *pointer) __attribute__((returns_nonnull));

/* Allocates `count` zeroed items of `size` bytes. */
void *mem_alloc(size_t count, size_t size) __attribute__((returns_nonnull));

/* Enlarges `items` to hold at least `wanted` items of `size` bytes, and updates `cap`. */
void *mem_grow(void *items, size_t *cap, size_t wanted, size_t size)
    __attribute__((returns_nonnull));

/* A growable array. Zero is empty, `len = 0` clears it, and `free(items)` releases it. */
#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t len, cap;                                                                           \
    }

/* Makes room for `extra` more items. Pointers into the array do not survive this. */
#define VEC_RESERVE(vec, extra)                                                                    \
    ((vec)->items && (vec)->len + (extra) <= (vec)->cap                                            \
         ? (void)0                                                                                 \
         : (void)((vec)->items = mem_grow((vec)->items, &(vec)->cap, (vec)->len + (extra),         \
                                          sizeof *(vec)->items)))

/* Appends one item. */
#define VEC_PUSH(vec, ...)                                                                         \
    (VEC_RESERVE(vec, 1), (vec)->items[(vec)->len] = (__VA_ARGS__), (void)(vec)->len++)

/* The last item of an array that has one. */
#define VEC_LAST(vec) (&(vec)->items[(vec)->len - 1])

/* A pointer past the last item. An empty array may have NULL, to which C forbids adding even 0. */
#define VEC_END(vec) ((vec)->len > 0 ? (vec)->items + (vec)->len : (vec)->items)

/* Sorts with a qsort comparison. */
#define VEC_SORT(vec, compare)                                                                     \
    ((vec)->len > 1 ? qsort((vec)->items, (vec)->len, sizeof *(vec)->items, compare) : (void)0)

/* How many items have a `key` less than `limit`, in an array sorted by that size_t member. */
#define VEC_COUNT_BELOW(vec, key, limit)                                                           \
    ((vec)->len > 0 ? count_below(&(vec)->items->key, (vec)->len, sizeof *(vec)->items, limit) : 0)

/* The same for `count` keys, of which the first is at `keys` and each is `stride` bytes on. */
static inline size_t count_below(const void *keys, size_t count, size_t stride, size_t limit) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const size_t *key = (const void *)((const char *)keys + middle * stride);
        if (*key < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* For functions of libc that take `char *` and do not write to it. */
static inline char *unconst(const char *text) {
    union {
        const char *fixed;
        char *loose;
    } pointer = {text};
    return pointer.loose;
}

/* Orders two sizes, for a qsort comparison. */
static inline int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

#endif
