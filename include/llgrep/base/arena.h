/* Memory for many small things that all end at once. Pointers into it stay valid until then. */
#ifndef LLGREP_BASE_ARENA_H
#define LLGREP_BASE_ARENA_H

#include <stddef.h>

struct arena_block;

/* An arena that is all zeros is empty. */
struct arena {
    struct arena_block *newest;
    size_t used; /* how many bytes of the newest block are taken */
};

/* Allocates `count` zeroed items of `size` bytes. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Copies `count` items of `size` bytes into the arena. */
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Invalidates all that was allocated, and keeps some of the memory for reuse. */
void arena_clear(struct arena *arena);

void arena_free(struct arena *arena);

#endif
