#include "llgrep/edit/symbols.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/type_position.h"

struct str symbols_keep(struct symbols *symbols, struct str text) {
    return (struct str){memcpy(arena_alloc(&symbols->arena, text.len + 1, 1), text.ptr, text.len),
                        text.len};
}

static struct str key_of(struct symbols *symbols, size_t scope, enum space space, bool is_number,
                         struct str name) {
    symbols->key.len = 0;
    buf_add(&symbols->key, (struct str){(const char *)&scope, sizeof scope});
    buf_add_char(&symbols->key, (char)(space * 2 + (is_number ? 1 : 0)));
    buf_add(&symbols->key, name);
    return buf_str(&symbols->key);
}

struct symbol *symbols_find(struct symbols *symbols, size_t scope, enum space space,
                            struct str name) {
    size_t index;
    return map_find(&symbols->by_key, key_of(symbols, scope, space, false, name), &index)
               ? symbols->all.items[index]
               : NULL;
}

struct symbol *symbols_locals_named(const struct symbols *symbols, struct str name) {
    size_t last = map_value(&symbols->locals, name);
    return last > 0 ? symbols->all.items[last - 1] : NULL;
}

static struct symbol *intern(struct symbols *symbols, struct symbol wanted) {
    size_t index = map_intern(&symbols->by_key, key_of(symbols, wanted.scope, wanted.space,
                                                       wanted.is_number, wanted.name));
    if (index < symbols->all.len)
        return symbols->all.items[index];
    struct symbol *symbol = arena_copy(&symbols->arena, &wanted, 1, sizeof wanted);
    symbol->name = symbols_keep(symbols, wanted.name);
    symbol->new_name = str_of("");
    symbol->sibling = symbols->firsts[symbol->scope];
    symbols->firsts[symbol->scope] = symbol;
    if ((symbol->space == SPACE_VALUE || symbol->space == SPACE_REGISTER) && !symbol->is_number) {
        symbol->namesake = symbols_locals_named(symbols, symbol->name);
        *map_put(&symbols->locals, symbol->name) = index + 1;
    }
    VEC_PUSH(&symbols->all, symbol);
    return symbol;
}

size_t symbols_scope_at(const struct symbols *symbols, size_t offset) {
    const struct outline *outline = document_outline(symbols->document);
    const struct function *function = outline_function_at(outline, offset);
    return function && span_holds(function->code, offset)
               ? symbols->scopes[function - outline->functions.items]
               : FILE_SCOPE;
}

bool symbols_stands_as_type(struct symbols *symbols, struct str text, struct span span) {
    enum {
        REACH = 1024 /* bytes of a long line that are looked at, on each side */
    };
    lexeme_vec lexemes = {0};
    text.len = MIN(text.len, span.end + REACH);
    lexemes_read(&lexemes, text, line_around(text, span.start - MIN(span.start, REACH), span.start),
                 LEXICON_IR, &symbols->arena);
    size_t index = 0;
    while (index < lexemes.len && lexemes.items[index].text.ptr < text.ptr + span.start)
        index++;
    bool is_type = index < lexemes.len && stands_as_type(lexemes_of(&lexemes), index);
    free(lexemes.items);
    return is_type;
}

/* The scope of the function that `name` names in its own module. */
static size_t scope_of_function(struct symbols *symbols, const struct name *name) {
    const struct layout *layout = document_layout(symbols->document);
    size_t section = VEC_COUNT_BELOW(&layout->sections, span.start, name->span.start + 1) - 1;
    struct buf decoded = {0};
    size_t scope = map_value(&symbols->functions,
                             key_of(symbols, layout->sections.items[section].module, SPACE_GLOBAL,
                                    false, name_decode(symbols->document->text, name, &decoded)));
    buf_free(&decoded);
    return scope;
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

/* Definitions come first, so a use finds out whether a type, a value or both have its name. */
static bool is_type(struct symbols *symbols, const struct name *name, const struct symbol *value) {
    struct str text = symbols->document->text;
    if (name->kind != NAME_IR || text.ptr[name->span.start] != '%')
        return false;
    if (name->role != ROLE_USE)
        return name->role == ROLE_DEFINITION && value->scope == FILE_SCOPE &&
               symbols_stands_as_type(symbols, text, name->span);
    if (!map_get(&symbols->by_key,
                 key_of(symbols, FILE_SCOPE, SPACE_TYPE, value->is_number, value->name)))
        return false;
    return !symbols_find(symbols, value->scope, SPACE_VALUE, value->name) ||
           symbols_stands_as_type(symbols, text, name->span);
}

/* `owner` is the name before it in the outline, if it is there. */
static struct symbol *resolve(struct symbols *symbols, const struct name *name,
                              const struct name *owner) {
    struct str text = symbols->document->text;
    struct buf decoded = {0};
    struct symbol wanted = {.space = space_of(name),
                            .sigil = name->sigil,
                            .name = name_decode(text, name, &decoded),
                            .is_number = name->form == FORM_NUMBER};
    if (wanted.space == SPACE_VALUE || wanted.space == SPACE_REGISTER)
        wanted.scope = name->kind == NAME_BLOCK_ADDRESS && owner
                           ? scope_of_function(symbols, owner)
                           : symbols_scope_at(symbols, name->span.start);
    if (wanted.space == SPACE_VALUE && is_type(symbols, name, &wanted)) {
        wanted.space = SPACE_TYPE;
        wanted.scope = FILE_SCOPE;
    }
    struct symbol *symbol = intern(symbols, wanted);
    symbol->is_label |=
        name->kind == NAME_IR && wanted.space == SPACE_VALUE && text.ptr[name->span.start] != '%';
    if (name->uses_comdat)
        intern(symbols, (struct symbol){.space = SPACE_COMDAT, .sigil = '$', .name = symbol->name})
            ->uses_comdat = true;
    buf_free(&decoded);
    return symbol;
}

struct symbol *symbols_resolve(struct symbols *symbols, const struct name *name) {
    const struct outline *outline = document_outline(symbols->document);
    if (outline_has_name_at(outline, name->span.start))
        return symbols->uses.items[outline_first_name_from(outline, name->span.start)];
    struct name use = *name;
    use.role = ROLE_USE;
    return resolve(symbols, &use, NULL);
}

static void read_functions(struct symbols *symbols, const function_vec *functions) {
    struct buf decoded = {0};
    symbols->firsts = mem_alloc(functions->len + 1, sizeof(struct symbol *));
    symbols->scopes = mem_alloc(functions->len, sizeof *symbols->scopes);
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        symbols->scopes[i] = i + 1;
        if (!function->name)
            continue;
        struct str name = name_decode(symbols->document->text, function->name, &decoded);
        size_t *scope = map_put(&symbols->functions,
                                key_of(symbols, function->module, SPACE_GLOBAL, false, name));
        if (function->language == LANGUAGE_MIR && *scope != FILE_SCOPE)
            symbols->scopes[i] = *scope;
        *scope = symbols->scopes[i];
        intern(symbols, (struct symbol){.space = SPACE_GLOBAL,
                                        .sigil = '@',
                                        .name = name,
                                        .is_number = function->name->form == FORM_NUMBER})
            ->body = *scope;
    }
    buf_free(&decoded);
}

void symbols_read(struct symbols *symbols, struct document *document) {
    const struct outline *outline = document_outline(document);
    symbols->document = document;
    read_functions(symbols, &outline->functions);
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        VEC_PUSH(&symbols->uses, name.role == ROLE_USE ? NULL : resolve(symbols, &name, NULL));
    }
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        struct name before = outline_name(outline, i - MIN(i, 1));
        if (name.role == ROLE_USE)
            symbols->uses.items[i] = resolve(symbols, &name, &before);
    }
}

void symbols_refuse(struct symbols *symbols, struct symbol *symbol, const char *format, ...) {
    if (!symbol_is_renamed(symbol))
        return;
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    symbol->refusal = symbols_keep(symbols, buf_str(&reason)).ptr;
    symbols->refusals++;
    buf_free(&reason);
}

void symbols_free(struct symbols *symbols) {
    arena_free(&symbols->arena);
    free(symbols->all.items);
    free(symbols->uses.items);
    free(symbols->firsts);
    free(symbols->scopes);
    map_free(&symbols->by_key);
    map_free(&symbols->functions);
    map_free(&symbols->locals);
    buf_free(&symbols->key);
}
