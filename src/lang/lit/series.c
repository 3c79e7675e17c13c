#include "llgrep/lang/lit/series.h"

/* The key has a byte for each prefix of the test, which is 1 if the command enables it. */
bool series_read(struct series_set *set, directive_vec *series, const directive_vec *all,
                 const struct prefixes *prefixes, const struct checker *checker, unsigned tag) {
    struct buf *key = &set->key;
    key->len = 0;
    memset(buf_reserve(key, prefixes->uses.entries.len), 0, prefixes->uses.entries.len);
    key->len = prefixes->uses.entries.len;
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        key->ptr[prefixes->enabled.items[i].index] = 1;
    buf_add_number(key, tag);
    if ((*map_put(&set->seen, buf_str(key)))++ > 0)
        return false;

    series->len = 0;
    for (size_t i = 0; i < all->len; i++)
        if (key->ptr[all->items[i].prefix_index])
            VEC_PUSH(series, all->items[i]);
    return true;
}

void series_set_free(struct series_set *set) {
    map_free(&set->seen);
    buf_free(&set->key);
}
