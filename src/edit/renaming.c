#include "llgrep/edit/renaming.h"

/* Copies `text`, with a NUL after it. */
static struct str keep(struct renaming *renaming, struct str text) {
    return (struct str){memcpy(arena_alloc(&renaming->arena, text.len + 1, 1), text.ptr, text.len),
                        text.len};
}

void renaming_select(struct renaming *renaming, const struct symbol *symbol, struct str new_name,
                     size_t offset) {
    assert(!renaming_change(renaming, symbol));
    struct change *change = arena_alloc(&renaming->arena, 1, sizeof *change);
    *change = (struct change){symbol, keep(renaming, new_name), offset, NULL};
    VEC_PUSH(&renaming->changes, change);
    while (renaming->by_symbol.len <= symbol->index)
        VEC_PUSH(&renaming->by_symbol, NULL);
    renaming->by_symbol.items[symbol->index] = change;
    renaming->has_locals |= symbol->sigil == '%';
}

void renaming_refuse(struct renaming *renaming, const struct symbol *symbol, const char *format,
                     ...) {
    if (!is_renamed(renaming, symbol))
        return;
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    renaming_change(renaming, symbol)->refusal = keep(renaming, buf_str(&reason)).ptr;
    renaming->refusals++;
    buf_free(&reason);
}

size_t changes_before(const struct renaming *renaming, size_t offset) {
    struct range rest = {0, renaming->changes.len};
    while (rest.start < rest.end) {
        size_t middle = rest.start + (rest.end - rest.start) / 2;
        if (renaming->changes.items[middle]->selected_at < offset)
            rest.start = middle + 1;
        else
            rest.end = middle;
    }
    return rest.start;
}

void renaming_free(struct renaming *renaming) {
    symbols_free(&renaming->symbols);
    free(renaming->changes.items);
    free(renaming->by_symbol.items);
    map_free(&renaming->keywords);
    arena_free(&renaming->arena);
}
