/* Ties each value, block and alias to its definition, in one walk over the regions. All that a
 * region defines comes into scope as the walk enters it, because a use may come before its
 * definition: across blocks, and in graph regions. */
#include "llgrep/lang/mlir/module.h"

/* A name that a definition hides, as an index into `names`, and the mention that it stood for. */
struct hidden {
    size_t name, value;
};

/* The module's `names` has the mention that each name now stands for. A name that is out of scope
 * has NO_INDEX. */
struct resolver {
    struct mlir_module *module;
    VEC(struct hidden) hidden;
    /* For each of `names`, this is the last parameter of a function that had it, or NO_INDEX. */
    VEC(size_t) parameters;
    size_t next_region; /* The first region that the walk has not entered. */
    size_t function;    /* The innermost region that is the body of a function or a module. */
};

/* The arguments that an operation's header has named so far. */
struct header {
    size_t operation;
    size_t arguments; /* The first of a list of mentions, or NO_INDEX. */
    bool is_spent;    /* A region has taken them, so any that follow belong to the next region. */
};

static size_t *meaning_of(const struct resolver *resolver, const struct mlir_mention *mention,
                          size_t *name) {
    struct map *names = &resolver->module->names;
    size_t count = names->entries.len;
    *name = map_intern(names, mlir_text_of(resolver->module, mention->token));
    if (*name == count)
        names->entries.items[*name].value = NO_INDEX;
    return &names->entries.items[*name].value;
}

static void bring_into_scope(struct resolver *resolver, size_t first) {
    const struct mlir_mention *mentions = resolver->module->mentions.items;
    for (size_t i = first; i != NO_INDEX; i = mentions[i].next) {
        if (mentions[i].is_absent)
            continue;
        size_t name;
        size_t *meaning = meaning_of(resolver, &mentions[i], &name);
        VEC_PUSH(&resolver->hidden, (struct hidden){name, *meaning});
        *meaning = i;
    }
}

/* MLIR forbids a region to hide a name, unless the region is isolated from above. So a value in a
 * header is an argument if it cannot be a use. `visible` is the definition that it would use, or
 * NO_INDEX. */
static bool is_argument(const struct resolver *resolver, const struct mlir_mention *mention,
                        size_t visible) {
    const struct mlir_module *module = resolver->module;
    if (mention->form == HEADER_ARGUMENT || visible == NO_INDEX)
        return true;
    if (mention->form == HEADER_UNKNOWN)
        return false;
    const struct mlir_mention *definition = &module->mentions.items[visible];
    /* A result is defined only at the end of its operation. */
    size_t defined_at =
        definition->operation == NO_INDEX ||
                definition->token > module->operations.items[definition->operation].name
            ? definition->token
            : module->operations.items[definition->operation].tokens.end;
    return defined_at > mention->token || definition->region < resolver->function;
}

/* Makes a value a definition if its operation's header names it as one, and says whether it did. */
static bool take_argument(const struct resolver *resolver, struct header *header, size_t index,
                          size_t visible) {
    struct mlir_module *module = resolver->module;
    struct mlir_mention *mention = &module->mentions.items[index];
    const struct mlir_operation *operation = &module->operations.items[mention->operation];
    if (operation->last_region == NO_INDEX) {
        /* The declaration of a function may name its parameters. */
        if (visible != NO_INDEX || !operation->has_signature || mention->form != HEADER_ARGUMENT)
            return false;
        mention->role = ROLE_EXEMPT;
        return true;
    }
    if (module->regions.items[operation->last_region].tokens.start < mention->token ||
        module->tokens.items[operation->name].kind == MLIR_STRING ||
        !is_argument(resolver, mention, visible))
        return false;
    if (header->operation != mention->operation || header->is_spent)
        *header = (struct header){mention->operation, NO_INDEX, false};
    mention->role = ROLE_DEFINITION;
    mention->region = resolver->next_region;
    mention->next = header->arguments;
    header->arguments = index;
    return true;
}

/* A signature may use its own parameters, as in `@f(%a: T, %n: index) -> %a{%n}`. Ties such a use
 * to the parameter, and says whether it did. */
static bool repeats_parameter(struct resolver *resolver, size_t index, size_t name) {
    struct mlir_module *module = resolver->module;
    struct mlir_mention *mention = &module->mentions.items[index];
    if (!module->operations.items[mention->operation].has_signature)
        return false;
    while (resolver->parameters.len <= name)
        VEC_PUSH(&resolver->parameters, NO_INDEX);
    size_t *parameter = &resolver->parameters.items[name];
    if (mention->form == HEADER_ARGUMENT) {
        *parameter = index;
        return false;
    }
    if (*parameter == NO_INDEX || module->mentions.items[*parameter].role == ROLE_USE ||
        module->mentions.items[*parameter].operation != mention->operation)
        return false;
    mention->definition = *parameter;
    return true;
}

static void resolve_mention(struct resolver *resolver, struct header *header, size_t index) {
    struct mlir_module *module = resolver->module;
    struct mlir_mention *mention = &module->mentions.items[index];
    if (mention->sigil == '@' || mention->role != ROLE_USE)
        return;
    size_t name;
    size_t visible = *meaning_of(resolver, mention, &name);
    bool is_in_operation = mention->sigil == '%' && mention->operation != NO_INDEX;
    if (is_in_operation && repeats_parameter(resolver, index, name))
        return;
    if (is_in_operation && take_argument(resolver, header, index, visible)) {
        mention->definition = index;
        return;
    }
    if (visible == NO_INDEX)
        return;
    struct mlir_mention *definition = &module->mentions.items[visible];
    if (mention->sigil == '^' && definition->region != mention->region)
        return;
    mention->definition = visible;
    /* If a later region of the same operation uses an argument too, the argument moves to the
     * region around both. */
    if (module->regions.items[definition->region].tokens.end <= mention->token)
        definition->region = module->regions.items[definition->region].parent;
    /* A region that uses a value from outside is not isolated after all. */
    for (size_t region = resolver->function; mention->sigil == '%' && region > definition->region &&
                                             module->regions.items[region].is_isolated;
         region = module->regions.items[region].parent)
        module->regions.items[region].is_isolated = false;
}

/* Resolves the next region. `arguments` is the list of the arguments that its header names. */
static void resolve_region(struct resolver *resolver, size_t arguments) {
    struct mlir_module *module = resolver->module;
    size_t index = resolver->next_region++;
    struct mlir_region *region = &module->regions.items[index];
    size_t hidden_before = resolver->hidden.len;
    size_t outer_function = resolver->function;
    if (region->operation != NO_INDEX) {
        const struct mlir_operation *operation = &module->operations.items[region->operation];
        region->is_isolated = operation->has_signature || mlir_is_module(module, operation) ||
                              (operation->symbol != NO_INDEX &&
                               module->tokens.items[operation->name].kind == MLIR_STRING);
    }
    resolver->function = region->is_isolated ? index : outer_function;
    bring_into_scope(resolver, arguments);
    bring_into_scope(resolver, region->definitions);

    struct header header = {NO_INDEX, NO_INDEX, false};
    for (size_t next = region->mentions.start;;) {
        const struct mlir_region *inner = resolver->next_region < module->regions.len
                                              ? &module->regions.items[resolver->next_region]
                                              : NULL;
        if (inner && inner->parent == index && inner->mentions.start == next) {
            header.is_spent = true;
            resolve_region(resolver,
                           header.operation == inner->operation ? header.arguments : NO_INDEX);
            next = inner->mentions.end;
        } else if (next < region->mentions.end) {
            resolve_mention(resolver, &header, next++);
        } else {
            break;
        }
    }

    for (; resolver->hidden.len > hidden_before; resolver->hidden.len--)
        module->names.entries.items[VEC_LAST(&resolver->hidden)->name].value =
            VEC_LAST(&resolver->hidden)->value;
    resolver->function = outer_function;
}

void mlir_resolve_values(struct mlir_module *module) {
    struct resolver resolver = {.module = module};
    map_clear(&module->names);
    resolve_region(&resolver, NO_INDEX);
    free(resolver.hidden.items);
    free(resolver.parameters.items);
}
