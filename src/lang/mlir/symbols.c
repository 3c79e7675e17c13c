/* Ties each symbol to its definition. `func.func @f()` defines its symbol and `func.call @f()` uses
 * one, but the two look alike. So each operation that may define a symbol makes a bid for it, and
 * an operation that loses to a stronger bid is a use. */
#include "llgrep/lang/mlir/module.h"

enum {
    LONGEST_SYM_LIST = 256 /* The `sym` before a list is looked for among this many tokens. */
};

/* These are in order, from the weakest to the strongest. */
enum strength {
    BID_NONE,
    BID_LAST_RESORT, /* It has results, like most uses, but they are named after the symbol. */
    BID_WEAK, /* The symbol follows its name, as in `memref.global @g` but also in `emit.ref @f`. */
    BID_SIGNATURE, /* It has parameters, as the declaration of a function does. */
    BID_CERTAIN,
};

struct bid {
    enum strength strength;
    size_t depth; /* Between bids of one strength, the outer one wins, and then the earlier. */
    size_t mention;
};

/* What the walk has worked out about a region. */
struct region_facts {
    size_t table; /* The nearest region, from this one outwards, that has its own symbols. */
    size_t depth;
    bool has_code; /* It lies in a function, where an operation seldom defines a symbol. */
};

/* The keys of the module's `names` are a table and a name, and each value is the mention that
 * defines that name there. Under the table NO_INDEX, a name has its only definition in the whole
 * module, or NO_INDEX if it has several. */
struct resolver {
    struct mlir_module *module;
    struct region_facts *facts; /* These are indexed by region. */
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
        size_t table = resolver->facts[region].table;
        size_t definition = defined_in(resolver, table, mention);
        if (definition != NO_INDEX)
            return definition;
        region = resolver->module->regions.items[table].parent;
    }
    return NO_INDEX;
}

static void find_facts(const struct resolver *resolver) {
    const struct mlir_module *module = resolver->module;
    for (size_t i = MLIR_TOP_REGION + 1; i < module->regions.len; i++) {
        const struct mlir_region *region = &module->regions.items[i];
        const struct mlir_operation *operation = &module->operations.items[region->operation];
        struct region_facts outer = resolver->facts[region->parent];
        bool is_module = mlir_is_module(module, operation);
        bool is_named = operation->symbol != NO_INDEX ||
                        module->tokens.items[operation->name + 1].kind == MLIR_STRING;
        resolver->facts[i] = (struct region_facts){
            is_module || (is_named && !outer.has_code) ? i : outer.table, outer.depth + 1,
            !is_module && (outer.has_code || operation->has_signature)};
    }
}

static bool may_be_in_sym_list(const struct mlir_token *token) {
    return char_in(token->kind, "<>@,") || token->kind == MLIR_NUMBER || token->kind == MLIR_WORD;
}

/* Dialects give a name to a part of an operation with `sym @s`, `sym [<@s, 1>, <@t, 2>]` or an
 * attribute such as `#d<innerSym @s>`. */
static bool follows_sym(const struct mlir_module *module, size_t token) {
    const struct mlir_token *tokens = module->tokens.items;
    size_t before = token - 1;
    if (tokens[before].kind == '<') {
        size_t limit = before - MIN(before, LONGEST_SYM_LIST);
        while (before > limit && may_be_in_sym_list(&tokens[before]))
            before--;
        if (tokens[before].kind != '[')
            return false;
        before--;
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
        return BID_NONE;
    const struct mlir_operation *operation = &module->operations.items[mention->operation];
    if (module->tokens.items[mention->token].kind == MLIR_STRING ||
        follows_sym(module, mention->token))
        return BID_CERTAIN;
    if (operation->symbol != index)
        return BID_NONE;
    bool has_body = operation->last_region != NO_INDEX;
    bool in_code = resolver->facts[mention->region].has_code;
    if (mlir_is_module(module, operation) ||
        str_is_among(mlir_text_of(module, mention->token - 1), "private public nested"))
        return BID_CERTAIN;
    if (!has_body && str_contains(mlir_content_of(module, operation->name), "call"))
        return BID_NONE;
    if (operation->tokens.start < operation->name && !has_body)
        return names_its_results(module, operation, mlir_content_of(module, mention->token))
                   ? BID_LAST_RESORT
                   : BID_NONE;
    if (has_body && operation->has_signature && !in_code)
        return BID_CERTAIN;
    bool uses_value = index + 1 < module->mentions.len && mention[1].sigil == '%' &&
                      mention[1].operation == mention->operation &&
                      mention[1].form != HEADER_ARGUMENT;
    if (!has_body && (in_code || (uses_value && !operation->has_signature)))
        return BID_NONE;
    return operation->has_signature ? BID_SIGNATURE : BID_WEAK;
}

static int compare_bids(const void *left, const void *right) {
    const struct bid *a = left;
    const struct bid *b = right;
    if (a->strength != b->strength)
        return compare_sizes(b->strength, a->strength);
    return a->depth != b->depth ? compare_sizes(a->depth, b->depth)
                                : compare_sizes(a->mention, b->mention);
}

static struct str operation_name(const struct mlir_module *module,
                                 const struct mlir_mention *mention) {
    return mlir_content_of(module, module->operations.items[mention->operation].name);
}

/* A bid loses to a visible definition of the same name, unless both come from the same kind of
 * operation. */
static bool bid_loses(const struct resolver *resolver, const struct mlir_mention *mention) {
    const struct mlir_module *module = resolver->module;
    size_t rival = look_up(resolver, mention);
    return rival != NO_INDEX && !str_equal(operation_name(module, mention),
                                           operation_name(module, &module->mentions.items[rival]));
}

static void define(const struct resolver *resolver, size_t index) {
    struct mlir_module *module = resolver->module;
    struct mlir_mention *mention = &module->mentions.items[index];
    mention->role = ROLE_DEFINITION;
    mention->definition = index;
    mention->region = resolver->facts[mention->region].table;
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
                                      : defined_in(resolver, resolver->facts[body].table, mention);
    }
    /* Dialects have ways of their own to reach into other tables. */
    return definition != NO_INDEX ? definition : defined_in(resolver, NO_INDEX, mention);
}

void mlir_resolve_symbols(struct mlir_module *module) {
    struct resolver resolver = {module, mem_alloc(module->regions.len, sizeof *resolver.facts)};
    struct mlir_mention *mentions = module->mentions.items;
    map_clear(&module->names);
    find_facts(&resolver);
    VEC(struct bid) bids = {0};
    for (size_t i = 0; i < module->mentions.len; i++) {
        enum strength strength = strength_of(&resolver, i);
        if (strength != BID_NONE)
            VEC_PUSH(&bids, (struct bid){strength, resolver.facts[mentions[i].region].depth, i});
    }
    VEC_SORT(&bids, compare_bids);
    for (size_t i = 0; i < bids.len; i++)
        if (bids.items[i].strength == BID_CERTAIN ||
            !bid_loses(&resolver, &mentions[bids.items[i].mention]))
            define(&resolver, bids.items[i].mention);
    free(bids.items);
    for (size_t i = 0; i < module->mentions.len; i++)
        if (mentions[i].sigil == '@' && mentions[i].role == ROLE_USE)
            mentions[i].definition = resolve_use(&resolver, i);
    free(resolver.facts);
}
