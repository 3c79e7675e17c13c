#include "llgrep/lang/lit/slips.h"

/* A set with a bit for each letter of `word`, case aside. Other bytes share those bits. */
static uint32_t letters_of(struct str word) {
    uint32_t set = 0;
    for (size_t i = 0; i < word.len; i++)
        set |= 1U << (word.ptr[i] & 31);
    return set;
}

static bool has_more_than_two(uint32_t set) {
    set &= set - 1;
    return (set & (set - 1)) != 0;
}

size_t slips_between(struct str a, struct str b) {
    if (a.len >= b.len + TOO_MANY_SLIPS || b.len >= a.len + TOO_MANY_SLIPS)
        return TOO_MANY_SLIPS;
    /* Prefixes can be long, so what the two share at both ends is dropped. */
    while (a.len > 0 && b.len > 0 && a.ptr[0] == b.ptr[0]) {
        a = str_from(a, 1);
        b = str_from(b, 1);
    }
    for (; a.len > 0 && b.len > 0 && a.ptr[a.len - 1] == b.ptr[b.len - 1]; b.len--)
        a.len--;
    /* Each letter that only one of the words has takes a slip. */
    uint32_t in_a = letters_of(a);
    uint32_t in_b = letters_of(b);
    if (has_more_than_two(in_a & ~in_b) || has_more_than_two(in_b & ~in_a))
        return TOO_MANY_SLIPS;
    size_t distance = str_distance(a, b);
    return MIN(distance, TOO_MANY_SLIPS);
}
