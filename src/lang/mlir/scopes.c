#include "llgrep/lang/mlir/scopes.h"

#include "llgrep/lang/mlir/module.h"

static bool is_port(const struct mlir_module *module, const struct mlir_mention *mention) {
    return mention->sigil == '%' && mention->role != ROLE_USE && mention->operation != NO_INDEX &&
           module->operations.items[mention->operation].has_signature &&
           module->operations.items[mention->operation].name < mention->token &&
           module->tokens.items[mention->token - 1].kind == MLIR_WORD;
}

void mlir_add_scopes(scope_vec *scopes, home_vec *homes, struct str text, struct span part) {
    struct mlir_module module = {0};
    mlir_parse(&module, text, part);
    mlir_resolve_values(&module);
    mlir_resolve_symbols(&module);

    size_t first = scopes->len;
    VEC_PUSH(scopes, (struct scope){part, FILE_SCOPE, true});
    for (size_t i = MLIR_TOP_REGION + 1; i < module.regions.len; i++) {
        const struct mlir_region *region = &module.regions.items[i];
        VEC_PUSH(scopes, (struct scope){mlir_span_of(&module, region->tokens),
                                        first + region->parent, region->is_isolated});
    }
    for (size_t i = 0; i < module.mentions.len; i++) {
        const struct mlir_mention *mention = &module.mentions.items[i];
        bool is_resolved = mention->definition != NO_INDEX;
        size_t region =
            is_resolved ? module.mentions.items[mention->definition].region : MLIR_TOP_REGION;
        VEC_PUSH(homes, (struct home){module.tokens.items[mention->token].start, first + region,
                                      is_resolved, is_port(&module, mention)});
    }
    mlir_module_free(&module);
}
