/* Ties each symbol to its definition. `func.func private @f()` defines its symbol, and
 * `func.call @f()` uses its own, yet the two have one form. So each operation that may define a
 * symbol makes a claim to it, and those that lose to a better claim are uses. */
#include "llgrep/lang/mlir/module.h"

/* From the weakest to the strongest. */
enum strength {
    CLAIM_NONE,
    CLAIM_LAST_RESORT, /* It has results, as most uses do, but they are named after it. */
    CLAIM_WEAK,      /* Only its place speaks for it: `memref.global @g`, but also `emit.ref @f`. */
    CLAIM_SIGNATURE, /* It has parameters, as the declaration of a function does. */
    CLAIM_CERTAIN,
};

struct claim {
    enum strength strength;
    size_t depth; /* Of two that are as strong, the outer one wins, and then the earlier. */
    size_t mention;
};

/* What the walk has worked out about a region. */
struct place {
    size_t table; /* The nearest region, from this one outwards, that has its own symbols. */
    size_t depth;
    bool has_code; /* It lies in a function, where an operation seldom defines a symbol. */
};

/* The module's `names` has the mention that defines a name in a table, by both; and with NO_INDEX
 * for the table, its only definition in any. */
struct resolver {
    struct mlir_module *module;
    struct place *places; /* by region */
};

static struct str key_of(const struct resolver *resolver, size_t table,
                         const struct mlir_mention *mention) {
    struct buf *key = &resolver->module->scratch;
    key->len = 0;
    buf_add(key, (struct str){(const char *)&table, sizeof table});
    name_unescape(key, mlir_content_of(resolver->module, mention->token));
    return buf_str(key);
}

static size_t defined_in(const struct resolver *resolver, size_t table,
                         const struct mlir_mention *mention) {
    const size_t *definition = map_get(&resolver->module->names, key_of(resolver, table, mention));
    return definition ? *definition : NO_INDEX;
}

/* The definition in the nearest table around the mention that has one, or NO_INDEX. */
static size_t look_up(const struct resolver *resolver, const struct mlir_mention *mention) {
    for (size_t region = mention->region; region != NO_INDEX;) {
        size_t table = resolver->places[region].table;
        size_t definition = defined_in(resolver, table, mention);
        if (definition != NO_INDEX)
            return definition;
        region = resolver->module->regions.items[table].parent;
    }
    return NO_INDEX;
}

static void find_places(const struct resolver *resolver) {
    const struct mlir_module *module = resolver->module;
    for (size_t i = MLIR_TOP_REGION + 1; i < module->regions.len; i++) {
        const struct mlir_region *region = &module->regions.items[i];
        const struct mlir_operation *operation = &module->operations.items[region->operation];
        struct place outer = resolver->places[region->parent];
        bool is_module = mlir_is_module(module, operation);
        bool is_named = operation->symbol != NO_INDEX ||
                        module->tokens.items[operation->name + 1].kind == MLIR_STRING;
        resolver->places[i] = (struct place){
            is_module || (is_named && !outer.has_code) ? i : outer.table, outer.depth + 1,
            !is_module && (outer.has_code || operation->has_signature)};
    }
}

/* Dialects give a name to a part of an operation with `sym @s`, `sym [<@s, 1>, <@t, 2>]` or an
 * attribute such as `#d<innerSym @s>`. */
static bool follows_sym(const struct mlir_module *module, size_t token) {
    const struct mlir_token *tokens = module->tokens.items;
    size_t before = token - 1;
    if (tokens[before].kind == '<') {
        for (size_t limit = before - MIN(before, 256);
             before > limit && char_in(tokens[before].kind, "<>@,nw");)
            before--;
        before -= tokens[before].kind == '[' ? 1 : before;
    }
    struct str word = mlir_text_of(module, before);
    return tokens[before].kind == MLIR_WORD && (str_is(word, "sym") || str_ends(word, "Sym"));
}

/* `%r.in, %r.out = d.register @r` declares what its results are named after. */
static bool names_its_results(const struct mlir_module *module,
                              const struct mlir_operation *operation, struct str symbol) {
    struct str result = mlir_content_of(module, operation->tokens.start);
    struct str name = mlir_content_of(module, operation->name);
    return str_equal(str_upto(result, str_find_char(result, 0, '.')), symbol) &&
           !str_contains(name, "get") && !str_contains(name, "addr") &&
           !str_contains(name, "load") && !str_contains(name, "constant");
}

static enum strength strength_of(const struct resolver *resolver, size_t index) {
    const struct mlir_module *module = resolver->module;
    const struct mlir_mention *mention = &module->mentions.items[index];
    if (mention->sigil != '@' || mention->operation == NO_INDEX)
        return CLAIM_NONE;
    const struct mlir_operation *operation = &module->operations.items[mention->operation];
    if (module->tokens.items[mention->token].kind == MLIR_STRING ||
        follows_sym(module, mention->token))
        return CLAIM_CERTAIN;
    if (operation->symbol != index)
        return CLAIM_NONE;
    bool has_body = operation->last_region != NO_INDEX;
    bool in_code = resolver->places[mention->region].has_code;
    if (mlir_is_module(module, operation) ||
        str_is_among(mlir_text_of(module, mention->token - 1), "private public nested"))
        return CLAIM_CERTAIN;
    if (!has_body && str_contains(mlir_content_of(module, operation->name), "call"))
        return CLAIM_NONE;
    if (operation->tokens.start < operation->name && !has_body)
        return names_its_results(module, operation, mlir_content_of(module, mention->token))
                   ? CLAIM_LAST_RESORT
                   : CLAIM_NONE;
    if (has_body && operation->has_signature && !in_code)
        return CLAIM_CERTAIN;
    bool uses_value = index + 1 < module->mentions.len && mention[1].sigil == '%' &&
                      mention[1].operation == mention->operation &&
                      mention[1].form != HEADER_ARGUMENT;
    if (!has_body && (in_code || (uses_value && !operation->has_signature)))
        return CLAIM_NONE;
    return operation->has_signature ? CLAIM_SIGNATURE : CLAIM_WEAK;
}

static int compare_claims(const void *left, const void *right) {
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->strength != b->strength)
        return compare_sizes(b->strength, a->strength);
    return a->depth != b->depth ? compare_sizes(a->depth, b->depth)
                                : compare_sizes(a->mention, b->mention);
}

/* A claim loses to a definition in sight, unless the same kind of operation made that. */
static bool loses(const struct resolver *resolver, const struct mlir_mention *mention) {
    const struct mlir_module *module = resolver->module;
    size_t rival = look_up(resolver, mention);
    return rival != NO_INDEX &&
           !str_equal(
               mlir_content_of(module, module->operations.items[mention->operation].name),
               mlir_content_of(
                   module, module->operations.items[module->mentions.items[rival].operation].name));
}

static void define(const struct resolver *resolver, size_t index) {
    struct mlir_module *module = resolver->module;
    struct mlir_mention *mention = &module->mentions.items[index];
    mention->role = ROLE_DEFINITION;
    mention->definition = index;
    mention->region = resolver->places[mention->region].table;
    if (defined_in(resolver, mention->region, mention) == NO_INDEX)
        *map_put(&module->names, key_of(resolver, mention->region, mention)) = index;
    bool is_first = !map_get(&module->names, key_of(resolver, NO_INDEX, mention));
    *map_put(&module->names, key_of(resolver, NO_INDEX, mention)) = is_first ? index : NO_INDEX;
}

/* In `@a::@b`, the second is looked for in the body of the first. */
static size_t resolve_use(const struct resolver *resolver, size_t index) {
    const struct mlir_module *module = resolver->module;
    const struct mlir_mention *mention = &module->mentions.items[index];
    size_t definition = NO_INDEX;
    if (!str_is(mlir_text_of(module, mention->token - 1), "::") || index == 0) {
        definition = look_up(resolver, mention);
    } else if (mention[-1].sigil == '@' && mention[-1].definition != NO_INDEX) {
        size_t body =
            module->operations.items[module->mentions.items[mention[-1].definition].operation]
                .last_region;
        definition = body == NO_INDEX ? NO_INDEX
                                      : defined_in(resolver, resolver->places[body].table, mention);
    }
    /* Dialects have ways of their own to reach into other tables. */
    return definition != NO_INDEX ? definition : defined_in(resolver, NO_INDEX, mention);
}

void mlir_resolve_symbols(struct mlir_module *module) {
    struct resolver resolver = {module, mem_alloc(module->regions.len, sizeof *resolver.places)};
    struct mlir_mention *mentions = module->mentions.items;
    map_clear(&module->names);
    find_places(&resolver);
    VEC(struct claim) claims = {0};
    for (size_t i = 0; i < module->mentions.len; i++) {
        enum strength strength = strength_of(&resolver, i);
        if (strength != CLAIM_NONE)
            VEC_PUSH(&claims,
                     (struct claim){strength, resolver.places[mentions[i].region].depth, i});
    }
    VEC_SORT(&claims, compare_claims);
    for (size_t i = 0; i < claims.len; i++)
        if (claims.items[i].strength == CLAIM_CERTAIN ||
            !loses(&resolver, &mentions[claims.items[i].mention]))
            define(&resolver, claims.items[i].mention);
    free(claims.items);
    for (size_t i = 0; i < module->mentions.len; i++)
        if (mentions[i].sigil == '@' && mentions[i].role == ROLE_USE)
            mentions[i].definition = resolve_use(&resolver, i);
    free(resolver.places);
}
