/* Finds symbols by the start of their names, which is all that some checks have. */
#include "llgrep/edit/follow/follower.h"

static int compare_listings(const void *left, const void *right) {
    const struct listing *a = left;
    const struct listing *b = right;
    if (a->scope != b->scope)
        return compare_sizes(a->scope, b->scope);
    return a->symbol->sigil != b->symbol->sigil ? a->symbol->sigil - b->symbol->sigil
                                                : str_compare(a->symbol->name, b->symbol->name);
}

const listing_vec *listings_of(struct follower *follower, bool everything) {
    listing_vec *listings = everything ? &follower->everything : &follower->renamed;
    struct symbols *symbols = follower->symbols;
    if (listings->items)
        return listings;
    VEC_RESERVE(listings, 1);
    if (everything)
        symbols_resolve_all(symbols, '@');
    if (everything && follower->renaming->has_locals)
        symbols_resolve_all(symbols, '%');
    for (size_t i = 0; i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        if (everything ? symbol->is_number : !is_renamed(follower->renaming, symbol))
            continue;
        size_t scope = symbol_is_local(symbol) ? symbol->scope : NO_INDEX;
        do
            VEC_PUSH(listings, (struct listing){scope, symbol});
        while (scope != NO_INDEX && (scope = symbols->scopes.items[scope].parent) != NO_INDEX);
    }
    VEC_SORT(listings, compare_listings);
    return listings;
}

struct range listings_find(const listing_vec *listings, size_t scope, char sigil,
                           struct str start) {
    struct listing key = {scope, &(struct symbol){.sigil = sigil, .name = start}};
    struct range found = {0, listings->len};
    while (found.start < found.end) {
        size_t middle = found.start + (found.end - found.start) / 2;
        if (compare_listings(&listings->items[middle], &key) < 0)
            found.start = middle + 1;
        else
            found.end = middle;
    }
    for (; found.end < listings->len; found.end++) {
        const struct listing *next = &listings->items[found.end];
        if (next->scope != scope || next->symbol->sigil != sigil ||
            !str_starts_str(next->symbol->name, start))
            break;
    }
    return found;
}

static void refuse_longer_in(struct follower *follower, size_t scope, char sigil,
                             struct str start) {
    const listing_vec *listings = listings_of(follower, false);
    if (!follower_is_untried(follower, scope, sigil, start))
        return;
    for (struct range at = listings_find(listings, scope, sigil, start); at.start < at.end;
         at.start++) {
        const struct symbol *symbol = listings->items[at.start].symbol;
        if (symbol->name.len > start.len &&
            !str_starts_str(final_name(follower->renaming, symbol), start))
            follower_refuse(follower, symbol, "has only the start of its name");
    }
}

void refuse_longer_names(struct follower *follower, char sigil, struct str start) {
    if (sigil == '%' && !follower->renaming->has_locals)
        return;
    refuse_longer_in(follower, NO_INDEX, sigil, start);
    if (char_in(sigil, "%^"))
        refuse_longer_in(follower, follower->line.scope, sigil, start);
}
