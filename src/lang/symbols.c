#include "llgrep/lang/symbols.h"

#include "llgrep/lang/ir/type_position.h"

#define END_OF_BUCKET UINT32_MAX
#define ANY_MODULE NO_INDEX

/* One name of a table, with the scope and the space that it belongs to. */
struct occurrence {
    size_t scope;
    enum space space;
    uint32_t index;
    bool is_port;
};

typedef VEC(struct occurrence) occurrence_vec;

void symbols_open(struct symbols *symbols, struct document *document) {
    *symbols = (struct symbols){.document = document};
    const function_vec *functions = &document_skeleton(document)->functions;
    VEC_RESERVE(&symbols->scopes, functions->len + 1);
    VEC_PUSH(&symbols->scopes, (struct scope){{0, document->text.len}, NO_INDEX, true});
    const struct layout *layout = document_layout(document);
    for (size_t i = 0, next = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        if (section->lexicon == LEXICON_MLIR)
            mlir_add_scopes(&symbols->scopes, &symbols->homes, document->text, section->span);
        for (; next < functions->len && functions->items[next].code.start < section->span.end;
             next++)
            if (section->lexicon != LEXICON_MLIR)
                VEC_PUSH(&symbols->scopes,
                         (struct scope){functions->items[next].code, FILE_SCOPE, true});
    }
}

bool symbols_is_mlir_at(struct symbols *symbols, size_t offset) {
    return section_at(document_layout(symbols->document), offset)->lexicon == LEXICON_MLIR;
}

size_t symbols_part_at(const struct symbols *symbols, size_t offset) {
    size_t scope = scopes_at(&symbols->scopes, offset);
    while (scope != FILE_SCOPE && symbols->scopes.items[scope].parent != FILE_SCOPE)
        scope = symbols->scopes.items[scope].parent;
    return scope;
}

static struct str decode(struct symbols *symbols, const struct name *name) {
    return name_decode(symbols->document->text, name, &symbols->decoded);
}

static struct str key_of(struct symbols *symbols, size_t number, struct str name) {
    symbols->key.len = 0;
    buf_add(&symbols->key, (struct str){(const char *)&number, sizeof number});
    buf_add(&symbols->key, name);
    return buf_str(&symbols->key);
}

/* A machine function counts only if no IR function of its module has its name. */
static void index_bodies(struct symbols *symbols) {
    const function_vec *functions = &document_skeleton(symbols->document)->functions;
    map_put(&symbols->bodies, str_of("")); /* This marks the work as done. */
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        if (!function->name)
            continue;
        struct str name = decode(symbols, function->name);
        size_t *body = map_put(&symbols->bodies, key_of(symbols, function->module, name));
        if (function->language == LANGUAGE_MLIR)
            *body = VEC_COUNT_BELOW(&symbols->scopes, extent.start, function->code.start + 1);
        else if (function->language != LANGUAGE_MIR || *body == FILE_SCOPE)
            *body = scopes_at(&symbols->scopes, function->code.start);
        size_t scope = *body;
        *map_put(&symbols->bodies, key_of(symbols, ANY_MODULE, name)) = scope;
    }
}

static size_t body_in(struct symbols *symbols, size_t module, struct str name) {
    return map_value(&symbols->bodies, key_of(symbols, module, name));
}

static void need_bodies(struct symbols *symbols) {
    if (symbols->bodies.entries.len == 0)
        index_bodies(symbols);
}

size_t symbols_body(struct symbols *symbols, struct str name) {
    need_bodies(symbols);
    return body_in(symbols, ANY_MODULE, name);
}

size_t symbols_body_near(struct symbols *symbols, size_t offset, struct str name) {
    need_bodies(symbols);
    size_t body =
        body_in(symbols, section_at(document_layout(symbols->document), offset)->module, name);
    return body != FILE_SCOPE ? body : body_in(symbols, ANY_MODULE, name);
}

/* The scope of the function that `name` names in its own module. */
static size_t body_named_by(struct symbols *symbols, const struct name *name) {
    size_t module = section_at(document_layout(symbols->document), name->span.start)->module;
    need_bodies(symbols);
    return body_in(symbols, module, decode(symbols, name));
}

size_t symbols_scope_at(struct symbols *symbols, size_t offset) {
    size_t scope = scopes_at(&symbols->scopes, offset);
    if (scope == FILE_SCOPE || document_layout(symbols->document)->machine_functions.len == 0)
        return scope;
    const struct function *function =
        outline_function_at(document_skeleton(symbols->document), offset);
    return function && function->language == LANGUAGE_MIR && function->name
               ? body_named_by(symbols, function->name)
               : scope;
}

static bool is_global(char sigil) {
    return sigil == '@' || sigil == '$';
}

static struct name_table *table_of(struct symbols *symbols, char sigil) {
    struct name_table *table = is_global(sigil) ? &symbols->globals : &symbols->others;
    if (!table->outline)
        table->outline = is_global(sigil) ? document_skeleton(symbols->document)
                                          : document_outline(symbols->document);
    return table;
}

static size_t table_len(const struct name_table *table) {
    return table->outline->names.len + table->outsiders.len;
}

static struct name table_name(const struct name_table *table, size_t index) {
    size_t in_code = table->outline->names.len;
    assert(index < table_len(table));
    return index < in_code ? outline_name(table->outline, index)
                           : table->outsiders.items[index - in_code];
}

static uint32_t *bucket_of(const struct name_table *table, struct str name) {
    return &table->buckets[str_hash_quickly(name) % table->bucket_count];
}

static void fill_table(struct symbols *symbols, struct name_table *table) {
    assert(table_len(table) < END_OF_BUCKET);
    table->links = mem_alloc(table_len(table), sizeof *table->links);
    table->bucket_count = table_len(table) / 4 + 1;
    table->buckets = mem_alloc(table->bucket_count, sizeof *table->buckets);
    for (size_t i = 0; i < table->bucket_count; i++)
        table->buckets[i] = END_OF_BUCKET;
    for (size_t i = table_len(table); i-- > 0;) {
        struct name name = table_name(table, i);
        if (is_global(name.sigil) != (table == &symbols->globals))
            continue;
        uint32_t *bucket = bucket_of(table, decode(symbols, &name));
        table->links[i] = *bucket;
        *bucket = (uint32_t)i;
    }
}

void symbols_add_outsider(struct symbols *symbols, const struct name *name) {
    struct name_table *table = table_of(symbols, name->sigil);
    assert(!table->links);
    if (outline_has_name_at(table->outline, name->span.start))
        return;
    VEC_PUSH(&table->outsiders, *name);
    VEC_LAST(&table->outsiders)->role = ROLE_USE;
    if (symbols_is_mlir_at(symbols, name->span.start))
        VEC_LAST(&table->outsiders)->kind = NAME_MLIR;
}

/* In MLIR, `%0` is a name like any other. */
static bool is_numbered(const struct name *name) {
    return name->form == FORM_NUMBER && name->kind != NAME_MLIR;
}

static enum space space_of(const struct name *name) {
    if (name->sigil == '%' && name->kind == NAME_REGISTER)
        return SPACE_REGISTER;
    if (name->kind != NAME_IR && name->kind != NAME_IR_LOCAL && name->kind != NAME_BLOCK_ADDRESS)
        return SPACE_OTHER;
    switch (name->sigil) {
    case '%':
        return SPACE_VALUE;
    case '@':
        return SPACE_GLOBAL;
    case '$':
        return SPACE_COMDAT;
    case '!':
        return SPACE_METADATA;
    default:
        return SPACE_OTHER;
    }
}

/* A name that has no home is mentioned in a check, and belongs where it stands. */
static struct occurrence place_in_mlir(const struct symbols *symbols, size_t offset,
                                       uint32_t index) {
    size_t found = VEC_COUNT_BELOW(&symbols->homes, offset, offset);
    if (found == symbols->homes.len || symbols->homes.items[found].offset != offset)
        return (struct occurrence){scopes_at(&symbols->scopes, offset), SPACE_MLIR, index, false};
    const struct home *home = &symbols->homes.items[found];
    return (struct occurrence){home->scope, home->is_resolved ? SPACE_MLIR : SPACE_UNRESOLVED,
                               index, home->is_port};
}

/* Says where a name belongs. A type is taken for a value until `find_types` has run. */
static struct occurrence place(struct symbols *symbols, const struct name_table *table,
                               uint32_t index) {
    struct name name = table_name(table, index);
    if (name.kind == NAME_MLIR)
        return place_in_mlir(symbols, name.span.start, index);
    struct occurrence occurrence = {FILE_SCOPE, space_of(&name), index, false};
    if (name.kind == NAME_BLOCK_ADDRESS && index < table->outline->names.len) {
        struct name function = table_name(table, index - 1);
        occurrence.scope = body_named_by(symbols, &function);
    } else if (occurrence.space >= SPACE_VALUE) {
        occurrence.scope = symbols_scope_at(symbols, name.span.start);
    }
    return occurrence;
}

/* A type and a value can share a spelling. Only where both are defined does a use need a look at
 * the words around it. */
static void find_types(struct symbols *symbols, const struct name_table *table,
                       occurrence_vec *found) {
    struct str text = symbols->document->text;
    bool has_type = false;
    for (struct occurrence *at = found->items; at != VEC_END(found); at++) {
        struct name name = table_name(table, at->index);
        if (at->space == SPACE_VALUE && at->scope == FILE_SCOPE && name.role == ROLE_DEFINITION &&
            text.ptr[name.span.start] == '%' && stands_as_type(text, name.span)) {
            at->space = SPACE_TYPE;
            has_type = true;
        }
    }
    if (!has_type)
        return;

    struct map with_value = {0}; /* These are the scopes that define a value of this name. */
    for (const struct occurrence *at = found->items; at != VEC_END(found); at++)
        if (at->space == SPACE_VALUE && table_name(table, at->index).role != ROLE_USE)
            map_put(&with_value, key_of(symbols, at->scope, str_of("")));
    for (struct occurrence *at = found->items; at != VEC_END(found); at++) {
        struct name name = table_name(table, at->index);
        if (name.kind == NAME_IR && name.role == ROLE_USE &&
            (!map_get(&with_value, key_of(symbols, at->scope, str_of(""))) ||
             stands_as_type(text, name.span)))
            *at = (struct occurrence){FILE_SCOPE, SPACE_TYPE, at->index, false};
    }
    map_free(&with_value);
}

static int compare_occurrences(const void *left, const void *right) {
    const struct occurrence *a = left;
    const struct occurrence *b = right;
    if (a->scope != b->scope)
        return compare_sizes(a->scope, b->scope);
    return a->space != b->space ? compare_sizes(a->space, b->space)
                                : compare_sizes(a->index, b->index);
}

/* Makes a symbol like `model` of each run of occurrences that have one scope and one space. */
static void add_symbols(struct symbols *symbols, struct name_table *table,
                        const occurrence_vec *found, const struct symbol *model) {
    struct symbol *symbol = NULL;
    for (size_t i = 0; i < found->len; i++) {
        const struct occurrence *at = &found->items[i];
        if (!symbol || symbol->scope != at->scope || symbol->space != at->space) {
            symbol = arena_copy(&symbols->arena, model, 1, sizeof *model);
            symbol->index = symbols->all.len;
            symbol->scope = at->scope;
            symbol->space = at->space;
            symbol->occurrences.start = symbols->occurrences.len;
            VEC_PUSH(&symbols->all, symbol);
        }
        struct name name = table_name(table, at->index);
        symbol->is_port |= at->is_port;
        symbol->uses_comdat |= name.uses_comdat;
        symbol->is_label |= name.kind == NAME_IR && at->space == SPACE_VALUE &&
                            symbols->document->text.ptr[name.span.start] != '%';
        if (at->index < table->outline->names.len)
            VEC_PUSH(&symbols->occurrences, at->index);
        symbol->occurrences.end = symbols->occurrences.len;
        table->links[at->index] = (uint32_t)symbol->index;
    }
}

/* Takes the names that are spelled like `model` out of their bucket, and resolves them. */
static void resolve_spelling(struct symbols *symbols, const struct symbol *model) {
    struct name_table *table = table_of(symbols, model->sigil);
    if (!table->links)
        fill_table(symbols, table);
    occurrence_vec found = {0};
    for (uint32_t *link = bucket_of(table, model->name); *link != END_OF_BUCKET;) {
        struct name name = table_name(table, *link);
        if (name.sigil == model->sigil && is_numbered(&name) == model->is_number &&
            str_equal(decode(symbols, &name), model->name)) {
            VEC_PUSH(&found, place(symbols, table, *link));
            *link = table->links[*link];
        } else {
            link = &table->links[*link];
        }
    }
    if (found.len > 0 && model->sigil == '%')
        find_types(symbols, table, &found);
    VEC_SORT(&found, compare_occurrences);
    add_symbols(symbols, table, &found, model);
    free(found.items);
}

/* The range of `all` that has the symbols with one spelling, in the order of scope and space. */
static struct range namesakes(struct symbols *symbols, char sigil, bool is_number,
                              struct str name) {
    size_t kind = (size_t)(unsigned char)sigil * 2 + is_number;
    size_t index = map_intern(&symbols->spellings, key_of(symbols, kind, name));
    if (index == symbols->namesakes.len) {
        size_t first = symbols->all.len;
        name.ptr = arena_copy(&symbols->arena, name.ptr, name.len, 1);
        resolve_spelling(symbols,
                         &(struct symbol){.sigil = sigil, .is_number = is_number, .name = name});
        VEC_PUSH(&symbols->namesakes, (struct range){first, symbols->all.len});
    }
    return symbols->namesakes.items[index];
}

struct range symbols_named(struct symbols *symbols, char sigil, struct str name) {
    return namesakes(symbols, sigil, false, name);
}

const struct symbol *symbols_resolve(struct symbols *symbols, const struct name *name) {
    const struct name_table *table = table_of(symbols, name->sigil);
    size_t start = name->span.start;
    size_t index =
        outline_has_name_at(table->outline, start)
            ? outline_first_name_from(table->outline, start)
            : table->outline->names.len + VEC_COUNT_BELOW(&table->outsiders, span.start, start);
    struct name known = table_name(table, index);
    assert(known.span.start == start);
    namesakes(symbols, known.sigil, is_numbered(&known), decode(symbols, &known));
    return symbols->all.items[table->links[index]];
}

void symbols_resolve_all(struct symbols *symbols, char sigil) {
    const struct name_table *table = table_of(symbols, sigil);
    for (size_t i = 0; i < table_len(table); i++) {
        struct name name = table_name(table, i);
        if (name.sigil == sigil)
            namesakes(symbols, sigil, is_numbered(&name), decode(symbols, &name));
    }
}

const struct symbol *symbols_find(struct symbols *symbols, enum space space, struct str name) {
    static const char sigils[SPACE_VALUE] = {
        [SPACE_GLOBAL] = '@', [SPACE_COMDAT] = '$', [SPACE_METADATA] = '!', [SPACE_TYPE] = '%'};
    assert(space != SPACE_OTHER && space < SPACE_VALUE);
    struct range found = symbols_named(symbols, sigils[space], name);
    for (size_t i = found.start; i < found.end && symbols->all.items[i]->space <= space; i++)
        if (symbols->all.items[i]->space == space)
            return symbols->all.items[i];
    return NULL;
}

/* The first of the `namesakes` that is a local of `scope` or of a later scope. */
static size_t first_local_from(const struct symbols *symbols, struct range namesakes,
                               size_t scope) {
    while (namesakes.start < namesakes.end) {
        size_t middle = namesakes.start + (namesakes.end - namesakes.start) / 2;
        const struct symbol *symbol = symbols->all.items[middle];
        if (symbol->space < SPACE_VALUE || symbol->scope < scope)
            namesakes.start = middle + 1;
        else
            namesakes.end = middle;
    }
    return namesakes.start;
}

struct range symbols_within(struct symbols *symbols, size_t scope, char sigil, struct str name) {
    struct range found = symbols_named(symbols, sigil, name);
    struct range scopes = scopes_within(&symbols->scopes, scope);
    return (struct range){first_local_from(symbols, found, scopes.start),
                          first_local_from(symbols, found, scopes.end)};
}

struct name symbols_occurrence(struct symbols *symbols, const struct symbol *symbol, size_t index) {
    assert(index >= symbol->occurrences.start && index < symbol->occurrences.end);
    return table_name(table_of(symbols, symbol->sigil), symbols->occurrences.items[index]);
}

static void free_table(struct name_table *table) {
    free(table->outsiders.items);
    free(table->buckets);
    free(table->links);
}

void symbols_free(struct symbols *symbols) {
    free(symbols->scopes.items);
    free(symbols->homes.items);
    free(symbols->all.items);
    free_table(&symbols->globals);
    free_table(&symbols->others);
    map_free(&symbols->spellings);
    free(symbols->namesakes.items);
    free(symbols->occurrences.items);
    map_free(&symbols->bodies);
    arena_free(&symbols->arena);
    buf_free(&symbols->key);
    buf_free(&symbols->decoded);
}
