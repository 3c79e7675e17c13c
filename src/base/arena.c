#include "llgrep/base/arena.h"

#include "llgrep/base/mem.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

#define BLOCK_SIZE ((size_t)64 * 1024)

struct arena_block {
    struct arena_block *older;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static void *take(struct arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        mem_exhausted();
    const size_t alignment = alignof(max_align_t);
    size_t wanted = (count * size + alignment - 1) / alignment * alignment;
    if (!arena->newest || wanted > arena->newest->size - arena->used) {
        size_t block_size = MAX(wanted, BLOCK_SIZE);
        struct arena_block *block = mem_check(malloc(sizeof *block + block_size));
        block->older = arena->newest;
        block->size = block_size;
        *arena = (struct arena){.newest = block};
    }
    void *items = arena->newest->bytes + arena->used;
    arena->used += wanted;
    return items;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
    return memset(take(arena, count, size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size) {
    void *copy = take(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

void arena_clear(struct arena *arena) {
    while (arena->newest && arena->newest->older) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->used = 0;
}

void arena_free(struct arena *arena) {
    arena_clear(arena);
    free(arena->newest);
    arena->newest = NULL;
}
