#include "llgrep/lang/usage.h"

/* Modules have the even numbers as their scopes, and functions have the odd ones. */
static size_t module_scope(size_t module) {
    return module * 2;
}

static size_t function_scope(size_t index) {
    return index * 2 + 1;
}

/* Follows the names of a file in order, knowing where each stands. */
struct cursor {
    struct usage *usage;
    struct str text;
    const struct outline *outline;
    const struct section *section;
    size_t function; /* the index of the first that does not end before the name */
};

static struct str key_of(const struct cursor *cursor, size_t scope, char sigil,
                         const struct name *name) {
    struct buf *key = &cursor->usage->key;
    char head[sizeof scope + 2] = {sigil, (char)(name->form == FORM_NUMBER)};
    memcpy(head + 2, &scope, sizeof scope);
    key->len = 0;
    buf_add(key, (struct str){head, sizeof head});
    buf_add(key, name_decode(cursor->text, name, &cursor->usage->decoded));
    return buf_str(key);
}

/* Moves on to `name`, and returns the function whose code holds it, or NULL. */
static const struct function *advance_to(struct cursor *cursor, const struct name *name) {
    const function_vec *functions = &cursor->outline->functions;
    while (name->span.start >= cursor->section->span.end)
        cursor->section++;
    for (; cursor->function < functions->len; cursor->function++) {
        const struct function *function = &functions->items[cursor->function];
        if (name->span.start < function->code.end)
            return name->span.start >= function->code.start ? function : NULL;
    }
    return NULL;
}

static size_t scope_of(const struct cursor *cursor, const struct name *name,
                       const struct function *function) {
    bool local = function && (name->sigil == '%' || name->kind == NAME_REGISTER ||
                              (name->sigil == '!' && function->language == LANGUAGE_MIR));
    return local ? function_scope(cursor->function) : module_scope(cursor->section->module);
}

/* A compiler's module has millions of numbered metadata, so each of those gets only a bit. Returns
 * the index of that, or NO_INDEX for any other name. */
static size_t metadata_bit(const struct cursor *cursor, size_t scope, char sigil,
                           const struct name *name) {
    struct str digits = str_at(cursor->text, name->text);
    size_t number;
    return sigil == '!' && name->form == FORM_NUMBER && scope == module_scope(0) &&
                   str_take_number(&digits, &number) && number < cursor->text.len
               ? number
               : NO_INDEX;
}

static void add_use(const struct cursor *cursor, size_t scope, char sigil,
                    const struct name *name) {
    struct usage *usage = cursor->usage;
    size_t bit = metadata_bit(cursor, scope, sigil, name);
    if (bit == NO_INDEX) {
        map_put(&usage->used, key_of(cursor, scope, sigil, name));
        return;
    }
    while (usage->used_metadata.len <= bit / 64)
        VEC_PUSH(&usage->used_metadata, 0);
    usage->used_metadata.items[bit / 64] |= (uint64_t)1 << bit % 64;
}

static bool has_use(const struct cursor *cursor, size_t scope, const struct name *name) {
    const struct usage *usage = cursor->usage;
    size_t bit = metadata_bit(cursor, scope, name->sigil, name);
    if (bit != NO_INDEX)
        return bit / 64 < usage->used_metadata.len &&
               usage->used_metadata.items[bit / 64] >> bit % 64 & 1;
    struct str key = key_of(cursor, scope, name->sigil, name);
    return (scope == function_scope(cursor->function) && map_get(&usage->used_here, key)) ||
           map_get(&usage->used, key);
}

/* Counts a use of `name` in the IR function called `owner`, which is not where it stands. */
static void add_foreign_use(const struct cursor *cursor, const struct name *owner,
                            const struct name *name) {
    const size_t *index =
        map_get(&cursor->usage->functions,
                key_of(cursor, module_scope(cursor->section->module), '@', owner));
    if (index)
        add_use(cursor, function_scope(*index), '%', name);
}

static size_t type_bit(const struct cursor *cursor, const struct name *name) {
    struct str text = name_decode(cursor->text, name, &cursor->usage->decoded);
    return str_hash_quickly(text) % TYPE_BITS;
}

static bool may_be_type(const struct cursor *cursor, const struct name *name) {
    return cursor->usage->types[type_bit(cursor, name)];
}

/* Counts the uses that reach out of the function. */
static void count_use(struct cursor *cursor, const struct name *name, size_t index) {
    const struct function *function = advance_to(cursor, name);
    size_t scope = scope_of(cursor, name, function);
    size_t module = module_scope(cursor->section->module);
    if (name->uses_comdat)
        add_use(cursor, module, '$', name);
    if (name->role != ROLE_USE)
        return;
    if (name->kind == NAME_BLOCK_ADDRESS) {
        struct name owner = outline_name(cursor->outline, index - 1);
        add_foreign_use(cursor, &owner, name);
    } else if (name->kind == NAME_IR_LOCAL) {
        if (function && function->name)
            add_foreign_use(cursor, function->name, name);
    } else if (scope == module ||
               (name->kind == NAME_IR && (name->sigil != '%' || may_be_type(cursor, name)))) {
        /* A type and a value can share a spelling, and only a parser could tell which is meant.
         * The same goes for the metadata of a module and that of a machine function. */
        add_use(cursor, module, name->sigil, name);
    }
}

static void index_functions(const struct cursor *cursor) {
    for (size_t i = 0; i < cursor->outline->functions.len; i++) {
        const struct function *function = &cursor->outline->functions.items[i];
        if (function->language == LANGUAGE_IR && function->name)
            *map_put(&cursor->usage->functions,
                     key_of(cursor, module_scope(function->module), '@', function->name)) = i;
    }
}

/* The outline of MLIR has marked its own names. */
static bool is_wanted(const struct outline_name *name, char sigil) {
    return (!sigil || name->sigil == sigil) && name->kind != NAME_MLIR;
}

static void note_types(struct cursor cursor) {
    memset(cursor.usage->types, 0, sizeof cursor.usage->types);
    for (size_t i = 0; i < cursor.outline->names.len; i++) {
        struct name name = outline_name(cursor.outline, i);
        if (name.sigil == '%' && name.role == ROLE_DEFINITION && !advance_to(&cursor, &name))
            cursor.usage->types[type_bit(&cursor, &name)] = true;
    }
}

/* Fills `used_here` for the function that the cursor is in. */
static void count_local_uses(const struct cursor *cursor, char sigil) {
    const struct outline *outline = cursor->outline;
    const struct function *function = &outline->functions.items[cursor->function];
    map_clear(&cursor->usage->used_here);
    for (size_t i = outline_first_name_from(outline, function->code.start);
         i < outline->names.len && outline->names.items[i].start < function->code.end; i++) {
        struct name name = outline_name(outline, i);
        if (name.role == ROLE_USE && is_wanted(&outline->names.items[i], sigil) &&
            name.kind != NAME_BLOCK_ADDRESS && name.kind != NAME_IR_LOCAL &&
            scope_of(cursor, &name, function) == function_scope(cursor->function))
            map_put(&cursor->usage->used_here,
                    key_of(cursor, function_scope(cursor->function), name.sigil, &name));
    }
}

void usage_mark_unused(struct usage *usage, struct str text, const struct layout *layout,
                       struct outline *outline, char sigil) {
    const struct cursor start = {usage, text, outline, layout->sections.items, 0};
    map_clear(&usage->used);
    map_clear(&usage->functions);
    usage->used_metadata.len = 0;
    if (!sigil || sigil == '%') {
        index_functions(&start);
        note_types(start);
    }

    struct cursor cursor = start;
    for (size_t i = 0; i < outline->names.len; i++) {
        if (is_wanted(&outline->names.items[i], sigil) || outline->names.items[i].uses_comdat) {
            struct name name = outline_name(outline, i);
            count_use(&cursor, &name, i);
        }
    }

    cursor = start;
    size_t counted_scope = module_scope(0);
    for (size_t i = 0; i < outline->names.len; i++) {
        if (outline->names.items[i].role != ROLE_DEFINITION ||
            !is_wanted(&outline->names.items[i], sigil))
            continue;
        struct name name = outline_name(outline, i);
        const struct function *function = advance_to(&cursor, &name);
        size_t scope = scope_of(&cursor, &name, function);
        bool is_local = scope == function_scope(cursor.function);
        if (is_local && scope != counted_scope) {
            count_local_uses(&cursor, sigil);
            counted_scope = scope;
        }
        /* The rest of a loop's function is not there to use its values. */
        outline->names.items[i].unused =
            !(is_local && function->is_loop) && !has_use(&cursor, scope, &name);
    }
}

void usage_free(struct usage *usage) {
    map_free(&usage->used_here);
    map_free(&usage->used);
    map_free(&usage->functions);
    free(usage->used_metadata.items);
    buf_free(&usage->key);
    buf_free(&usage->decoded);
}
