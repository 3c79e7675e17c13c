#include "llgrep/lang/usage.h"

/* Scopes are numbered: modules with even numbers, functions with odd ones. */
static size_t module_scope(size_t module) {
    return module * 2;
}

static size_t function_scope(size_t index) {
    return index * 2 + 1;
}

/* Follows the names of a file in order, knowing where each stands. */
struct tour {
    struct usage *usage;
    struct str text;
    const struct outline *outline;
    const struct section *section;
    size_t function; /* the index of the first that does not end before the name */
};

static struct str key_of(const struct tour *tour, size_t scope, char sigil,
                         const struct name *name) {
    struct buf *key = &tour->usage->key;
    char head[sizeof scope + 2] = {sigil, (char)(name->form == FORM_NUMBER)};
    memcpy(head + 2, &scope, sizeof scope);
    key->len = 0;
    buf_add(key, (struct str){head, sizeof head});
    buf_add(key, name_decode(tour->text, name, &tour->usage->decoded));
    return buf_str(key);
}

/* Moves on to `name`, and returns the function whose code holds it, or NULL. */
static const struct function *arrive(struct tour *tour, const struct name *name) {
    const function_vec *functions = &tour->outline->functions;
    while (name->span.start >= tour->section->span.end)
        tour->section++;
    for (; tour->function < functions->len; tour->function++) {
        const struct function *function = &functions->items[tour->function];
        if (name->span.start < function->code.end)
            return name->span.start >= function->code.start ? function : NULL;
    }
    return NULL;
}

static size_t scope_of(const struct tour *tour, const struct name *name,
                       const struct function *function) {
    bool local = function && (name->sigil == '%' || name->kind == NAME_REGISTER);
    return local ? function_scope(tour->function) : module_scope(tour->section->module);
}

static void add_use(const struct tour *tour, size_t scope, char sigil, const struct name *name) {
    map_put(&tour->usage->used, key_of(tour, scope, sigil, name));
}

/* Counts a use of `name` in the IR function called `owner`, which is not where it stands. */
static void add_foreign_use(const struct tour *tour, const struct name *owner,
                            const struct name *name) {
    const size_t *index = map_get(&tour->usage->functions,
                                  key_of(tour, module_scope(tour->section->module), '@', owner));
    if (index)
        add_use(tour, function_scope(*index), '%', name);
}

static void count_use(struct tour *tour, const struct name *name) {
    const struct function *function = arrive(tour, name);
    size_t scope = scope_of(tour, name, function);
    size_t module = module_scope(tour->section->module);
    if (name->uses_comdat)
        add_use(tour, module, '$', name);
    if (name->role != ROLE_USE)
        return;
    if (name->kind == NAME_BLOCK_ADDRESS) {
        add_foreign_use(tour, name - 1, name);
    } else if (name->kind == NAME_IR_LOCAL) {
        if (function && function->name)
            add_foreign_use(tour, function->name, name);
    } else {
        add_use(tour, scope, name->sigil, name);
        /* A type and a value can share a spelling, and only a parser could tell which is meant. */
        if (scope != module && name->kind == NAME_IR)
            add_use(tour, module, name->sigil, name);
    }
}

static void index_functions(const struct tour *tour) {
    for (size_t i = 0; i < tour->outline->functions.len; i++) {
        const struct function *function = &tour->outline->functions.items[i];
        if (!function->machine && function->name)
            *map_put(&tour->usage->functions,
                     key_of(tour, module_scope(function->module), '@', function->name)) = i;
    }
}

void usage_mark_unused(struct usage *usage, struct str text, const struct layout *layout,
                       struct outline *outline, char sigil) {
    const struct tour start = {usage, text, outline, layout->sections.items, 0};
    map_clear(&usage->used);
    map_clear(&usage->functions);
    if (!sigil || sigil == '%')
        index_functions(&start);

    struct tour tour = start;
    for (size_t i = 0; i < outline->names.len; i++) {
        const struct name *name = &outline->names.items[i];
        if (!sigil || name->sigil == sigil || name->uses_comdat)
            count_use(&tour, name);
    }

    tour = start;
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name *name = &outline->names.items[i];
        if (name->role != ROLE_DEFINITION || (sigil && name->sigil != sigil))
            continue;
        size_t scope = scope_of(&tour, name, arrive(&tour, name));
        name->unused = !map_get(&usage->used, key_of(&tour, scope, name->sigil, name));
    }
}

void usage_free(struct usage *usage) {
    map_free(&usage->used);
    map_free(&usage->functions);
    buf_free(&usage->key);
    buf_free(&usage->decoded);
}
