#include "llgrep/lang/mlir/outline.h"

#include "llgrep/base/lines.h"

static struct name name_of(const struct mlir_module *module, const struct mlir_mention *mention) {
    const struct mlir_token *token = &module->tokens.items[mention->token];
    struct name name = {{token->start, token->end},
                        mlir_token_content(module->text, token),
                        FORM_BARE,
                        NAME_MLIR,
                        mention->role,
                        .sigil = mention->sigil};
    if (module->text.ptr[name.text.start - 1] == '"')
        name.form = FORM_ESCAPED;
    else if (str_all(str_at(module->text, name.text), CHAR_DIGIT))
        name.form = FORM_NUMBER;
    return name;
}

static void add_names(struct outline *outline, const struct mlir_module *module) {
    size_t first = outline->names.len;
    for (size_t i = 0; i < module->mentions.len; i++) {
        struct name name = name_of(module, &module->mentions.items[i]);
        outline_add_name(outline, &name)->unused = name.role == ROLE_DEFINITION;
    }
    for (size_t i = 0; i < module->mentions.len; i++) {
        const struct mlir_mention *mention = &module->mentions.items[i];
        if (mention->role == ROLE_USE && mention->definition != NO_INDEX)
            outline->names.items[first + mention->definition].unused = false;
    }
}

static bool is_function(const struct mlir_module *module, const struct mlir_operation *operation) {
    return operation->symbol != NO_INDEX && operation->last_region != NO_INDEX &&
           module->mentions.items[operation->symbol].role != ROLE_USE;
}

/* Returns the end of the comments that belong to the code before `next`. As in IR, the last
 * function of a section takes the comments up to its end. So does the last function of a region. */
static size_t end_of_trailer(const struct mlir_module *module, size_t code_end,
                             const struct mlir_token *next) {
    if (next->kind == MLIR_END)
        return next->start;
    if (next->kind == '}')
        return MAX(code_end, line_start(module->text, code_end, next->start));
    return function_trailer_end(module->text, code_end, next->start);
}

static void add_functions(struct outline *outline, const struct mlir_module *module,
                          const struct section *section) {
    /* For each region, this is where the last function in it ends, with its comments. */
    size_t *taken = mem_alloc(module->regions.len, sizeof *taken);
    for (size_t i = 0; i < module->operations.len; i++) {
        const struct mlir_operation *operation = &module->operations.items[i];
        if (!is_function(module, operation))
            continue;
        const struct mlir_token *before = &module->tokens.items[operation->tokens.start - 1];
        struct span code = mlir_span_of(module, operation->tokens);
        size_t lead = before->kind == MLIR_END
                          ? before->end
                          : line_after(str_upto(module->text, code.start), before->end);
        struct span extent = {
            MAX(lead, taken[operation->region]),
            end_of_trailer(module, code.end, &module->tokens.items[operation->tokens.end])};
        taken[operation->region] = extent.end;
        VEC_PUSH(&outline->functions,
                 (struct function){
                     code, extent, .module = section->module, .language = LANGUAGE_MLIR,
                     .owner = name_of(module, &module->mentions.items[operation->symbol]).span});
    }
    free(taken);
}

void mlir_outline(struct outline *outline, struct str text, const struct section *section,
                  enum outline_detail detail) {
    (void)detail; /* Nothing can be left out: it takes the tree to find the functions. */
    struct mlir_module *module = &outline->mlir;
    mlir_parse(module, text, section->span);
    mlir_resolve_values(module);
    mlir_resolve_symbols(module);
    outline->too_deep_at = MIN(outline->too_deep_at, module->too_deep_at);
    add_names(outline, module);
    add_functions(outline, module, section);
}
