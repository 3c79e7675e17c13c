#include "llgrep/lang/scopes.h"

#include "llgrep/base/map.h"

size_t scopes_at(const scope_vec *scopes, size_t offset) {
    assert(scopes->len > 0 && scopes->items[FILE_SCOPE].extent.start == 0);
    size_t scope = VEC_COUNT_BELOW(scopes, extent.start, offset + 1) - 1;
    while (scope != FILE_SCOPE && !span_holds(scopes->items[scope].extent, offset))
        scope = scopes->items[scope].parent;
    return scope;
}

struct range scopes_within(const scope_vec *scopes, size_t scope) {
    assert(scope < scopes->len);
    size_t end = VEC_COUNT_BELOW(scopes, extent.start, scopes->items[scope].extent.end);
    return (struct range){scope, MAX(end, scope + 1)};
}

static struct str key_in(struct buf *key, size_t scope, const struct claim *claim) {
    key->len = 0;
    buf_add(key, (struct str){(const char *)&scope, sizeof scope});
    buf_add(key, (struct str){(const char *)&claim->space, sizeof claim->space});
    buf_add(key, claim->name);
    return buf_str(key);
}

/* Each claim looks only outward. A clash with a nested claim is found by that one. */
void scopes_find_clashes(const scope_vec *scopes, struct claim *claims, size_t count) {
    struct map holders = {0}; /* This has the last claim to each name in each scope. */
    struct buf key = {0};
    for (size_t i = 0; i < count; i++)
        *map_put(&holders, key_in(&key, claims[i].scope, &claims[i])) = i;
    for (size_t i = 0; i < count; i++) {
        for (size_t scope = claims[i].scope; scope != NO_INDEX;) {
            const size_t *holder = map_get(&holders, key_in(&key, scope, &claims[i]));
            if (holder && !str_equal(claims[*holder].present_name, claims[i].present_name))
                claims[i].clashes = claims[*holder].clashes = true;
            scope = scopes->items[scope].is_isolated || claims[i].is_private
                        ? NO_INDEX
                        : scopes->items[scope].parent;
        }
    }
    buf_free(&key);
    map_free(&holders);
}
