#include "llgrep/query/literals.h"

size_t literals_strength(const struct literals *literals) {
    size_t shortest = literals->count > 0 ? LONGEST_LITERAL : 0;
    for (size_t i = 0; i < literals->count; i++)
        shortest = MIN(shortest, literals->items[i].len);
    return shortest;
}

bool literals_offer(struct literals *best, struct str text) {
    text.len = MIN(text.len, LONGEST_LITERAL);
    if (text.len <= literals_strength(best))
        return false;
    best->count = 1;
    best->items[0].len = text.len;
    memcpy(best->items[0].bytes, text.ptr, text.len);
    return true;
}
