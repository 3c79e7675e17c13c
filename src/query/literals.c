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

bool literals_add_to(literal_vec *list, const struct literals *literals) {
    for (size_t i = 0; i < literals->count; i++)
        VEC_PUSH(list, literals->several ? literals->several[i] : literals->only);
    return literals->count > 0;
}
