#include "llgrep/lang/mlir/operations.h"

#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/lang/mlir/signs.h"

void mlir_operations_read(struct mlir_operations *operations, struct str text, struct span span,
                          lexeme_vec *lexemes, struct arena *arena) {
    operations->lexemes = lexemes;
    operations->arena = arena;
    operations->is_resolved = operations->has_counts = false;
    operations->aliased.len = 0;
    mlir_parse(&operations->module, text, span);
    /* Only the last token of a region that is never closed can belong to two operations. */
    VEC_RESERVE(lexemes, operations->module.tokens.len + operations->module.regions.len);
}

static void resolve_values(struct mlir_operations *operations) {
    if (!operations->is_resolved)
        mlir_resolve_values(&operations->module);
    operations->is_resolved = true;
}

struct str mlir_full_name(const struct mlir_operations *operations, size_t index) {
    assert(index < operations->module.operations.len);
    const struct mlir_operation *operation = &operations->module.operations.items[index];
    struct str name = mlir_content_of(&operations->module, operation->name);
    struct str dialect = operation->dialect;
    if (dialect.len == 0)
        return name;
    char *full = arena_alloc(operations->arena, dialect.len + 1 + name.len, 1);
    memcpy(full, dialect.ptr, dialect.len);
    full[dialect.len] = '.';
    memcpy(full + dialect.len + 1, name.ptr, name.len);
    return (struct str){full, dialect.len + 1 + name.len};
}

static bool opens_region(const struct mlir_token *token) {
    return token->kind == '{' && token->is_linked;
}

static struct lexeme *next_lexeme(const struct mlir_operations *operations) {
    return operations->lexemes->items + operations->lexemes->len;
}

static void add_tokens(struct mlir_operations *operations, size_t start, size_t end) {
    assert(start <= end && end <= operations->module.tokens.len);
    assert(operations->lexemes->len + (end - start) <= operations->lexemes->cap);
    mlir_add_lexemes(operations->lexemes, operations->module.text,
                     operations->module.tokens.items + start, end - start, operations->arena);
}

void mlir_fill_head(struct mlir_operations *operations, size_t index,
                    struct instruction *instruction) {
    const struct mlir_module *module = &operations->module;
    assert(index < module->operations.len);
    const struct mlir_operation *operation = &module->operations.items[index];
    const struct mlir_token *tokens = module->tokens.items;
    struct lexeme *first = next_lexeme(operations);
    add_tokens(operations, operation->tokens.start, operation->name);
    struct lexeme *name = next_lexeme(operations);
    size_t start = operation->name;
    for (size_t at = start; operation->last_region != NO_INDEX && at < operation->tokens.end;
         at++) {
        if (!opens_region(&tokens[at]))
            continue;
        add_tokens(operations, start, at + 1);
        size_t end = module->regions.items[tokens[at].link].tokens.end;
        start = tokens[end - 1].kind == '}' ? end - 1 : end;
        at = end - 1;
    }
    add_tokens(operations, start, operation->tokens.end);
    struct lexemes all = {first, next_lexeme(operations)};
    mlir_pair_brackets(first, lexemes_count(all));
    name->name = mlir_full_name(operations, index);
    *instruction = (struct instruction){
        .all = all, .results = {first, name > first ? name - 1 : name}, .opcode = name};
}

/* The generic form names the arguments of a region in the label of its first block. */
static void add_block_arguments(struct mlir_operations *operations, struct range region,
                                struct instruction_parser *parser) {
    const struct mlir_token *tokens = operations->module.tokens.items;
    if (tokens[region.start + 1].kind != '^' || tokens[region.start + 2].kind != '(')
        return;
    const struct mlir_module *module = &operations->module;
    size_t next = VEC_COUNT_BELOW(&module->operations, tokens.start, region.start);
    if (next < module->operations.len)
        region.end = MIN(region.end, module->operations.items[next].tokens.start);
    size_t start = region.start + 2;
    size_t end = start;
    for (size_t at = start; at < region.end && tokens[at].kind != '^'; at++)
        end = tokens[at].kind == '%' ? at + 1 : end;
    struct lexeme *list = next_lexeme(operations);
    add_tokens(operations, start, end);
    for (const struct lexeme *at = list; at < next_lexeme(operations); at++)
        if (at->sigil == '%')
            VEC_PUSH(&parser->details, (struct operand){LIST_ARGUMENT, .value = lexemes_one(at),
                                                        .block = {list, at}});
}

void mlir_fill_rest(struct mlir_operations *operations, size_t index,
                    struct instruction_parser *parser, struct instruction *instruction) {
    const struct mlir_operation *operation = &operations->module.operations.items[index];
    parser->mentions = NULL;
    /* Only the header of a region or of a function can define values. */
    if (operation->last_region != NO_INDEX || operation->has_signature) {
        resolve_values(operations);
        parser->mentions = operations->module.mentions.items;
    }
    mlir_parse_instruction(parser, instruction);
    if (operation->last_region == NO_INDEX)
        return;
    const struct mlir_module *module = &operations->module;
    for (size_t at = operation->name; at < operation->tokens.end; at++) {
        if (!opens_region(&module->tokens.items[at]))
            continue;
        struct range region = module->regions.items[module->tokens.items[at].link].tokens;
        add_block_arguments(operations, region, parser);
        at = region.end - 1;
    }
    parser_finish(parser, instruction);
}

size_t mlir_parent(const struct mlir_operations *operations, size_t index) {
    const struct mlir_module *module = &operations->module;
    return module->regions.items[module->operations.items[index].region].operation;
}

struct range mlir_neighbours(struct mlir_operations *operations, size_t index) {
    const struct mlir_module *module = &operations->module;
    resolve_values(operations);
    const struct mlir_region *region =
        &module->regions.items[module->operations.items[index].region];
    while (!region->is_isolated && region->parent != NO_INDEX)
        region = &module->regions.items[region->parent];
    return (struct range){VEC_COUNT_BELOW(&module->operations, tokens.start, region->tokens.start),
                          VEC_COUNT_BELOW(&module->operations, tokens.start, region->tokens.end)};
}

size_t mlir_definition_of(struct mlir_operations *operations, const struct lexeme *value) {
    resolve_values(operations);
    assert(value->sigil == '%' && value->link < operations->module.mentions.len);
    return operations->module.mentions.items[value->link].definition;
}

/* The operation whose result a definition names, or NO_INDEX. */
static size_t producer_at(const struct mlir_module *module, size_t definition) {
    const struct mlir_mention *mention = &module->mentions.items[definition];
    bool is_result = mention->operation != NO_INDEX &&
                     mention->token < module->operations.items[mention->operation].name;
    return is_result ? mention->operation : NO_INDEX;
}

size_t mlir_producer_of(struct mlir_operations *operations, const struct lexeme *value,
                        size_t *position) {
    const struct mlir_module *module = &operations->module;
    size_t definition = mlir_definition_of(operations, value);
    size_t producer = definition == NO_INDEX ? NO_INDEX : producer_at(module, definition);
    if (producer == NO_INDEX || !position)
        return producer;
    *position = mlir_result_number(value);
    for (size_t at = module->operations.items[producer].tokens.start;
         at < module->mentions.items[definition].token; at++) {
        struct str text = mlir_text_of(module, at);
        size_t count = 1;
        if (module->tokens.items[at + 1].kind == ',')
            *position += str_take_number(&text, &count) ? count : 1;
    }
    return producer;
}

static size_t *uses_of(struct mlir_operations *operations, size_t definition, size_t number) {
    size_t key[] = {definition, number};
    return map_put(&operations->value_uses, (struct str){(const char *)key, sizeof key});
}

static void count_uses(struct mlir_operations *operations) {
    const struct mlir_module *module = &operations->module;
    if (operations->has_counts)
        return;
    operations->has_counts = true;
    resolve_values(operations);
    map_clear(&operations->value_uses);
    operations->operation_uses.len = 0;
    for (size_t i = 0; i < module->operations.len; i++)
        VEC_PUSH(&operations->operation_uses, 0);
    for (size_t i = 0; i < module->mentions.len; i++) {
        const struct mlir_mention *use = &module->mentions.items[i];
        if (use->sigil != '%' || use->role != ROLE_USE || use->definition == NO_INDEX ||
            use->is_absent)
            continue;
        size_t number = module->tokens.items[use->token + 1].kind == MLIR_RESULT_NUMBER
                            ? mlir_number_after_hash(mlir_text_of(module, use->token + 1))
                            : 0;
        ++*uses_of(operations, use->definition, number);
        size_t producer = producer_at(module, use->definition);
        if (producer != NO_INDEX)
            operations->operation_uses.items[producer]++;
    }
}

size_t mlir_uses_of_value(struct mlir_operations *operations, const struct lexeme *value) {
    count_uses(operations);
    return *uses_of(operations, mlir_definition_of(operations, value), mlir_result_number(value));
}

size_t mlir_uses_of_results(struct mlir_operations *operations, size_t index) {
    count_uses(operations);
    return operations->operation_uses.items[index];
}

/* alias = "!" name "=" [ "type" ] term */
static struct lexemes read_aliased(struct mlir_operations *operations, size_t definition) {
    const struct mlir_module *module = &operations->module;
    const struct mlir_token *tokens = module->tokens.items;
    size_t start = module->mentions.items[definition].token + 2;
    start += str_is(mlir_text_of(module, start), "type") ? 1 : 0;
    size_t end = start + (tokens[start].kind == MLIR_END ? 0 : 1);
    for (size_t depth = 0;
         tokens[end].kind == '<' || (depth > 0 && tokens[end].kind != MLIR_END &&
                                     tokens[end].kind != '%' && !mlir_defines_alias(&tokens[end]));
         end++)
        depth = depth + (tokens[end].kind == '<') - (tokens[end].kind == '>');
    lexeme_vec read = {0};
    mlir_add_lexemes(&read, module->text, tokens + start, end - start, operations->arena);
    struct lexemes type = lexemes_copy(operations->arena, lexemes_of(&read));
    free(read.items);
    return type;
}

struct lexemes mlir_aliased_type(struct mlir_operations *operations, struct lexemes type) {
    const struct mlir_module *module = &operations->module;
    if (lexemes_count(type) != 1 || type.first->sigil != '!' || type.first->link == NO_LINK)
        return (struct lexemes){0};
    resolve_values(operations);
    size_t definition = module->mentions.items[type.first->link].definition;
    if (definition == NO_INDEX)
        return (struct lexemes){0};
    while (operations->aliased.len <= definition)
        VEC_PUSH(&operations->aliased, (struct lexemes){0});
    struct lexemes *aliased = &operations->aliased.items[definition];
    if (!aliased->first)
        *aliased = read_aliased(operations, definition);
    return *aliased;
}

void mlir_operations_free(struct mlir_operations *operations) {
    mlir_module_free(&operations->module);
    map_free(&operations->value_uses);
    free(operations->operation_uses.items);
    free(operations->aliased.items);
}
