/* Any bytes are read as MLIR: the tree is well formed, and every use has a definition in scope. */
#include "fuzz.h"

#include "llgrep/lang/mlir/module.h"

static bool lies_within(struct range inner, struct range outer) {
    return outer.start <= inner.start && inner.start < inner.end && inner.end <= outer.end;
}

static void check_tree(const struct mlir_module *module) {
    const struct mlir_region *regions = module->regions.items;
    for (size_t i = 0; i < module->operations.len; i++) {
        const struct mlir_operation *operation = &module->operations.items[i];
        REQUIRE(lies_within(operation->tokens, regions[operation->region].tokens));
        REQUIRE(
            lies_within((struct range){operation->name, operation->name + 1}, operation->tokens));
    }
    for (size_t i = MLIR_TOP_REGION + 1; i < module->regions.len; i++)
        REQUIRE(
            regions[i].parent < i &&
            lies_within(regions[i].tokens, module->operations.items[regions[i].operation].tokens));
}

static void check_mentions(const struct mlir_module *module) {
    for (size_t i = 0; i < module->mentions.len; i++) {
        const struct mlir_mention *mention = &module->mentions.items[i];
        REQUIRE((mention->role != ROLE_USE) == (mention->definition == i));
        if (mention->definition == NO_INDEX || mention->role != ROLE_USE)
            continue;
        const struct mlir_mention *definition = &module->mentions.items[mention->definition];
        REQUIRE(definition->role != ROLE_USE && definition->sigil == mention->sigil);
        /* A signature may use its own parameters, before their region starts. */
        REQUIRE(mention->sigil == '@' || mention->operation == definition->operation ||
                lies_within((struct range){mention->token, mention->token + 1},
                            module->regions.items[definition->region].tokens));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    struct mlir_module module = {0};
    mlir_parse(&module, text, (struct span){0, text.len});
    mlir_resolve_values(&module);
    mlir_resolve_symbols(&module);
    check_tree(&module);
    check_mentions(&module);
    mlir_module_free(&module);

    const struct host *host = host_named(str_of("mlir"));
    fuzz_document(text, host);
    fuzz_search(str_of("func(inst:_ OR unused:*)"), text, host, false);
    return 0;
}
