#include "llgrep/query/literals.h"

size_t literals_strength(const struct literals *literals) {
    size_t shortest = literals->count > 0 ? LONGEST_LITERAL : 0;
    for (size_t i = 0; i < literals->count; i++)
        shortest = MIN(shortest, literals_at(literals, i).len);
    return shortest;
}

bool literals_offer(struct literals *best, struct str text) {
    text.len = MIN(text.len, LONGEST_LITERAL);
    if (text.len <= literals_strength(best))
        return false;
    best->count = 1;
    best->several = NULL;
    best->only.len = text.len;
    memcpy(best->only.bytes, text.ptr, text.len);
    return true;
}

void literals_shorten(struct literals *literals, size_t index, struct str piece) {
    struct literal *literal = literals->several ? &literals->several[index] : &literals->only;
    assert(index < literals->count && piece.len <= literal->len);
    memmove(literal->bytes, piece.ptr, piece.len);
    literal->len = piece.len;
}

struct literals literals_copy(struct arena *arena, const literal_vec *list) {
    return (struct literals){.several =
                                 arena_copy(arena, list->items, list->len, sizeof *list->items),
                             .count = list->len};
}

bool literals_add_to(literal_vec *list, const struct literals *literals) {
    for (size_t i = 0; i < literals->count; i++)
        VEC_PUSH(list, literals->several ? literals->several[i] : literals->only);
    return literals->count > 0;
}
