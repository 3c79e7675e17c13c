#include "llgrep/base/mem.h"

#include "llgrep/base/status.h"

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

_Noreturn void mem_exhausted(void) {
    fputs("llgrep: out of memory\n", stderr);
    _exit(STATUS_ERROR);
}

void *mem_check(void *pointer) {
    if (!pointer)
        mem_exhausted();
    return pointer;
}

void *mem_alloc(size_t count, size_t size) {
    return mem_check(calloc(MAX(count, 1), size));
}

void *mem_grow(void *items, size_t *cap, size_t wanted, size_t size) {
    if (wanted > SIZE_MAX / 2 / size)
        mem_exhausted();
    *cap = MAX(MAX(wanted, *cap * 2), 8);
    return mem_check(realloc(items, *cap * size));
}
