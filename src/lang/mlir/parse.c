/* A dialect may print its operations in any form, so only the frame of MLIR has a grammar. The rest
 * of an operation is any run of tokens, and signs.c says where it ends. */
#include "llgrep/lang/mlir/module.h"
#include "llgrep/lang/mlir/signs.h"

struct parser {
    struct mlir_module *module;
    struct mlir_token *at;
    size_t region;
    size_t operation; /* The operation that is being read, or NO_INDEX. */
    size_t depth;
    struct str dialect; /* The dialect that a bare name takes here. */
};

static void parse_statements(struct parser *parser);

static size_t index_of(const struct parser *parser, const struct mlir_token *token) {
    return (size_t)(token - parser->module->tokens.items);
}

static bool is_word(const struct parser *parser, const struct mlir_token *token, const char *word) {
    return token->kind == MLIR_WORD && str_is(mlir_token_text(parser->module->text, token), word);
}

static void link_token(struct mlir_token *token, size_t index) {
    assert(index < UINT32_MAX);
    token->link = (uint32_t)index;
    token->is_linked = true;
}

/* Adds a mention of the current token. The result is valid until the next mention is added. */
static struct mlir_mention *add_mention(struct parser *parser, char sigil) {
    struct mlir_module *module = parser->module;
    link_token(parser->at, module->mentions.len);
    VEC_PUSH(&module->mentions, (struct mlir_mention){.token = index_of(parser, parser->at),
                                                      .operation = parser->operation,
                                                      .region = parser->region,
                                                      .definition = NO_INDEX,
                                                      .next = NO_INDEX,
                                                      .sigil = sigil});
    return VEC_LAST(&module->mentions);
}

static void add_definition(struct parser *parser, enum name_role role) {
    struct mlir_region *region = &parser->module->regions.items[parser->region];
    struct mlir_mention *mention = add_mention(parser, parser->at->kind);
    mention->role = role;
    mention->next = region->definitions;
    mention->definition = region->definitions = parser->at->link;
}

/* region = "{" statements "}" */
static void parse_region(struct parser *parser) {
    struct mlir_module *module = parser->module;
    size_t operation = parser->operation;
    if (parser->depth == MLIR_MOST_NESTING) {
        module->too_deep_at = parser->at->start;
        parser->at = &module->tokens.items[module->tokens.len - MLIR_LOOKAHEAD];
        return;
    }
    struct str name = mlir_content_of(module, module->operations.items[operation].name);
    struct parser inner = {
        .module = module,
        .at = parser->at + 1,
        .region = module->regions.len,
        .operation = NO_INDEX,
        .depth = parser->depth + 1,
        .dialect = mlir_dialect_within(name, parser->dialect),
    };
    link_token(parser->at, inner.region);
    module->operations.items[operation].last_region = inner.region;
    VEC_PUSH(&module->regions, (struct mlir_region){.tokens.start = index_of(parser, parser->at),
                                                    .mentions.start = module->mentions.len,
                                                    .operation = operation,
                                                    .parent = parser->region,
                                                    .definitions = NO_INDEX});
    parse_statements(&inner);
    parser->at = inner.at->kind == '}' ? inner.at + 1 : inner.at;
    module->regions.items[inner.region].tokens.end = index_of(parser, parser->at);
    module->regions.items[inner.region].mentions.end = module->mentions.len;
}

/* Looks for signs that the current value is an argument of a region. `%i = %lb`, `%x as %y` and `%x
 * -> %y` are sure signs. So is `(%x: i32)` after a symbol, an `=` or another region. Any other
 * `(%x: i32)` or `-> %y` is a weaker sign. */
static enum mlir_header_form header_form(const struct parser *parser,
                                         const struct mlir_statement *statement) {
    const struct mlir_token *value = parser->at;
    if (parser->operation == NO_INDEX)
        return HEADER_UNKNOWN;
    const struct mlir_operation *operation = &parser->module->operations.items[parser->operation];
    if (value[-1].kind == MLIR_ARROW)
        return value[-2].kind == '%' || value[-2].kind == MLIR_RESULT_NUMBER
                   ? HEADER_ARGUMENT
                   : HEADER_MAY_BE_ARGUMENT;
    /* OpenMP's `linear(%x = %step)` looks like `iter_args(%x = %init)`, but uses both values. */
    if (value[1].kind == '=' && statement->open[BRACKET_ROUND] > 0 &&
        is_word(parser, statement->parenthesis - 1, "linear"))
        return HEADER_UNKNOWN;
    if (value[1].kind == '=' || is_word(parser, value - 1, "as"))
        return HEADER_ARGUMENT;
    if (value[1].kind != ':' || statement->open[BRACKET_ROUND] == 0)
        return HEADER_UNKNOWN;
    if (operation->has_signature && operation->tokens.start == operation->name)
        return HEADER_ARGUMENT;
    if (value[1].start > value->end)
        return HEADER_UNKNOWN;
    return statement->parenthesis[-1].kind == '=' || operation->last_region != NO_INDEX
               ? HEADER_ARGUMENT
               : HEADER_MAY_BE_ARGUMENT;
}

/* `(%i, %j) in` and `(%i, %j) =` name arguments. The parser is at the closing parenthesis. */
static void mark_argument_list(const struct parser *parser,
                               const struct mlir_statement *statement) {
    if (parser->at[1].kind != '=' && !is_word(parser, parser->at + 1, "in"))
        return;
    for (const struct mlir_token *value = parser->at - 1; value > statement->parenthesis;
         value -= 2) {
        if (value->kind != '%' || !value->is_linked)
            break;
        parser->module->mentions.items[value->link].form = HEADER_MAY_BE_ARGUMENT;
    }
}

/* An operation may define the first symbol that it has before any value or type, as in
 * `func.func private @f`. The generic form has `sym_name = "f"` in its place. */
static void take_symbol(struct parser *parser, const struct mlir_statement *statement) {
    const struct mlir_token *symbol = parser->at;
    add_mention(parser, '@');
    if (parser->operation == NO_INDEX)
        return;
    struct mlir_operation *operation = &parser->module->operations.items[parser->operation];
    bool is_in_front = statement->depth == 0 && !statement->has_value && !statement->has_colon &&
                       operation->last_region == NO_INDEX;
    if (operation->symbol == NO_INDEX &&
        (symbol->kind == MLIR_STRING ||
         (is_in_front && !statement->has_symbol && symbol[1].kind != MLIR_OPERATOR &&
          symbol[-1].kind != '=')))
        operation->symbol = symbol->link;
    if (operation->symbol != NO_INDEX && is_in_front)
        operation->has_signature |= symbol[1].kind == '(' || symbol[1].kind == '<';
}

static bool is_symbol_name(const struct parser *parser, const struct mlir_statement *statement) {
    const struct mlir_token *string = parser->at;
    return string[-1].kind == '=' && statement->open[BRACKET_CURLY] == 1 &&
           statement->open[BRACKET_SQUARE] == 0 && parser->operation != NO_INDEX &&
           str_is(mlir_content_of(parser->module, index_of(parser, string - 2)), "sym_name");
}

/* `#d.attr` and `!d<"type">` belong to a dialect, and `#-}` closes the file's resources. */
static bool is_alias(const struct parser *parser) {
    struct str name = mlir_token_text(parser->module->text, parser->at);
    return parser->at[1].kind != '<' && !str_has_char(name, '.') && !str_is(name, "#-");
}

static void take_token(struct parser *parser, struct mlir_statement *statement) {
    switch (parser->at->kind) {
    case '%':
        if (statement->is_label)
            add_definition(parser, ROLE_DEFINITION);
        else
            add_mention(parser, '%')->form = header_form(parser, statement);
        break;
    case '^':
        add_mention(parser, '^');
        break;
    case '#':
    case '!':
        if (is_alias(parser))
            add_mention(parser, parser->at->kind);
        break;
    case '@':
        take_symbol(parser, statement);
        break;
    case MLIR_STRING:
        if (is_symbol_name(parser, statement))
            take_symbol(parser, statement);
        break;
    case ')':
        if (statement->open[BRACKET_ROUND] > 0)
            mark_argument_list(parser, statement);
        break;
    default:
        break;
    }
    mlir_statement_take(statement, parser->at++);
}

/* rest = { region | any token that starts no statement } */
static void parse_rest(struct parser *parser, struct mlir_statement *statement) {
    while (!mlir_statement_ends(statement, parser->at)) {
        if (parser->at->kind == '{' && mlir_opens_region(statement, parser->at))
            parse_region(parser);
        else
            take_token(parser, statement);
    }
}

/* operation = [ results "=" ] name rest */
static void parse_operation(struct parser *parser, struct mlir_statement *statement,
                            const struct mlir_token *name) {
    struct mlir_module *module = parser->module;
    size_t index = parser->operation = module->operations.len;
    statement->name = name;
    struct str dialect = name->kind == MLIR_WORD
                             ? mlir_dialect_of(mlir_token_text(module->text, name), parser->dialect)
                             : str_of("");
    VEC_PUSH(&module->operations,
             (struct mlir_operation){.tokens.start = index_of(parser, parser->at),
                                     .name = index_of(parser, name),
                                     .dialect = dialect,
                                     .region = parser->region,
                                     .last_region = NO_INDEX,
                                     .symbol = NO_INDEX});
    for (; parser->at <= name; parser->at++)
        if (parser->at->kind == '%')
            add_definition(parser, ROLE_DEFINITION);
    parse_rest(parser, statement);
    module->operations.items[index].tokens.end = index_of(parser, parser->at);
}

/* label = block [ "(" arguments ")" ] ":" */
static void parse_label(struct parser *parser, struct mlir_statement *statement) {
    const struct mlir_region *region = &parser->module->regions.items[parser->region];
    bool is_entry = index_of(parser, parser->at) == region->tokens.start + 1;
    add_definition(parser, is_entry ? ROLE_EXEMPT : ROLE_DEFINITION);
    parser->at++;
    statement->is_label = true;
    parse_rest(parser, statement);
}

/* statements = { operation | label | alias "=" rest | rest } */
static void parse_statements(struct parser *parser) {
    while (parser->at->kind != MLIR_END && (parser->at->kind != '}' || parser->depth == 0)) {
        struct mlir_statement statement = {
            .text = parser->module->text, .dialect = parser->dialect, .first = parser->at};
        parser->operation = NO_INDEX;
        const struct mlir_token *name = mlir_operation_name(parser->at);
        if (name) {
            parse_operation(parser, &statement, name);
        } else if (parser->at->kind == '^') {
            parse_label(parser, &statement);
        } else {
            if (mlir_defines_alias(parser->at)) {
                add_definition(parser, ROLE_DEFINITION);
                parser->at++;
            }
            take_token(parser, &statement);
            parse_rest(parser, &statement);
        }
    }
}

void mlir_parse(struct mlir_module *module, struct str text, struct span span) {
    module->text = text;
    module->operations.len = module->regions.len = module->mentions.len = 0;
    module->too_deep_at = NO_INDEX;
    mlir_tokenize(&module->tokens, text, span);
    VEC_PUSH(&module->regions, (struct mlir_region){.tokens.end = module->tokens.len,
                                                    .operation = NO_INDEX,
                                                    .parent = NO_INDEX,
                                                    .definitions = NO_INDEX,
                                                    .is_isolated = true});
    struct parser parser = {
        .module = module,
        .at = module->tokens.items + 1,
        .region = MLIR_TOP_REGION,
        .operation = NO_INDEX,
        .dialect = str_of("builtin"),
    };
    parse_statements(&parser);
    module->regions.items[MLIR_TOP_REGION].mentions.end = module->mentions.len;
}

void mlir_module_free(struct mlir_module *module) {
    free(module->tokens.items);
    free(module->operations.items);
    free(module->regions.items);
    free(module->mentions.items);
    map_free(&module->names);
    buf_free(&module->scratch);
}
