#include "llgrep/lang/body.h"

#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/numbering.h"
#include "llgrep/lang/mlir/lexemes.h"

static void clear(struct body *body, enum language_id language) {
    body->instructions.len = body->lexemes.len = body->definitions.len = 0;
    body->language = &languages[language];
    body->parameters = (struct lexemes){0};
    body->is_fragment = true;
    body->has_definitions = body->has_uses = body->has_users = false;
    body->parser.arena = &body->arena;
    arena_clear(&body->arena);
}

static struct lexemes read_lexemes(struct body *body, struct str text, struct span span,
                                   enum language_id language) {
    clear(body, language);
    lexemes_read(&body->lexemes, text, span, body->language->code_lexicon, &body->arena);
    return lexemes_of(&body->lexemes);
}

struct lexemes body_read_lexemes(struct body *body, struct str text, struct span span) {
    return read_lexemes(body, text, span, LANGUAGE_IR);
}

void body_read_function(struct body *body, struct str text, const struct function *function) {
    if (languages[function->language].has_regions) {
        body_read_span(body, text, function->code, function->language);
        return;
    }
    if (function->is_loop) {
        body_read_span(
            body, text,
            (struct span){function->body_start, MAX(function->body_start, function->code.end)},
            function->language);
        return;
    }
    struct lexemes all = read_lexemes(body, text, function->code, function->language);
    size_t body_start = function->body_start ? function->body_start : function->code.end;
    struct function_parts parts = body->language->function_parts(all, text.ptr + body_start);
    body->parameters = parts.parameters;
    body->is_fragment = false;
    body->language->split(&body->instructions, parts.body);
}

static void add_header(struct body *body, struct lexemes run) {
    struct instruction header;
    if (ir_parse_function_head(&header, run))
        VEC_PUSH(&body->instructions, header);
}

void body_read_span(struct body *body, struct str text, struct span span,
                    enum language_id language) {
    if (!languages[language].has_regions) {
        struct lexemes all = read_lexemes(body, text, span, language);
        body->language->split(&body->instructions, all);
        for (; body->wants_headers && language == LANGUAGE_IR && all.first < all.end; all.first++)
            add_header(body, all);
        return;
    }
    body_read_lazily(body, text, span);
    for (size_t i = 0; i < body->instructions.len; i++)
        body_at(body, i);
}

bool body_read_excerpts(struct body *body, struct str text, const span_vec *excerpts) {
    clear(body, LANGUAGE_IR);
    for (size_t i = 0; i < excerpts->len; i++)
        lexemes_read(&body->lexemes, text, excerpts->items[i], LEXICON_IR, &body->arena);
    struct lexemes all = lexemes_of(&body->lexemes);
    for (const struct lexeme *at = all.first; at != all.end; at++)
        if (at->group_length == 0 && lexeme_opens_bracket(at))
            return false;
    body->language->split(&body->instructions, all);
    for (size_t i = 0; i < body->instructions.len; i++)
        if (lexemes_count(body->instructions.items[i].results) == 0 &&
            ir_has_result(&body->parser, &body->instructions.items[i]))
            return false;
    return true;
}

void body_read_lazily(struct body *body, struct str text, struct span span) {
    clear(body, LANGUAGE_MLIR);
    mlir_operations_read(&body->mlir, text, span, &body->lexemes, &body->arena);
    size_t count = body->mlir.module.operations.len;
    VEC_RESERVE(&body->instructions, count);
    VEC_RESERVE(&body->definitions, count);
    body->instructions.len = count;
    for (size_t i = 0; i < count; i++)
        body->instructions.items[i].opcode = NULL;
    body->has_definitions = true;
}

void body_read_header(struct body *body, struct str text, struct span span) {
    add_header(body, read_lexemes(body, text, span, LANGUAGE_IR));
}

struct instruction *body_at(struct body *body, size_t index) {
    assert(index < body->instructions.len);
    struct instruction *instruction = &body->instructions.items[index];
    if (!instruction->opcode)
        mlir_fill_head(&body->mlir, index, instruction);
    return instruction;
}

struct range body_neighbours(struct body *body, const struct instruction *instruction) {
    return body->language->has_regions
               ? mlir_neighbours(&body->mlir, body_index_of(body, instruction))
               : (struct range){0, body->instructions.len};
}

bool body_parse(struct body *body, struct instruction *instruction) {
    if (instruction->state == PARSE_PENDING && body->language->has_regions)
        mlir_fill_rest(&body->mlir, body_index_of(body, instruction), &body->parser, instruction);
    else if (instruction->state == PARSE_PENDING)
        body->language->parse(&body->parser, instruction);
    return instruction->state == PARSE_DONE;
}

/* Whether `lexeme` names a value that an instruction may define. */
static bool is_local_value(const struct lexeme *lexeme) {
    return lexeme->sigil == '%' &&
           (lexeme->name_kind == NAME_IR || lexeme->name_kind == NAME_REGISTER ||
            lexeme->name_kind == NAME_MLIR);
}

static struct str key_of(struct body *body, const struct lexeme *name) {
    if (name->numbered || !char_is(str_peek(name->name, 0), CHAR_DIGIT | CHAR_SPACE))
        return name->name;
    body->key.len = 0;
    buf_add_char(&body->key, ' '); /* %"0" is not %0 */
    buf_add(&body->key, name->name);
    return buf_str(&body->key);
}

static void add_definitions(struct body *body, struct instruction *instruction) {
    for (size_t i = 0; i < lexemes_count(instruction->results); i++) {
        const struct lexeme *name = &instruction->results.first[i];
        if (!is_local_value(name))
            continue;
        size_t known = body->last_definitions.entries.len;
        size_t *last = map_put(&body->last_definitions, key_of(body, name));
        bool is_first = body->last_definitions.entries.len > known;
        VEC_PUSH(&body->definitions, (struct definition){instruction, is_first ? NO_INDEX : *last});
        *last = body->definitions.len - 1;
    }
}

void body_number_values(struct body *body) {
    if (body->has_definitions)
        return;
    body->has_definitions = true;
    /* In a fragment nothing says which number comes first. */
    if (!body->is_fragment && body->language->number_results)
        body->language->number_results(&body->parser, &body->instructions, body->parameters);
    map_clear(&body->last_definitions);
    for (size_t i = 0; i < body->instructions.len; i++)
        if (!body->instructions.items[i].is_absent)
            add_definitions(body, &body->instructions.items[i]);
}

const struct definition *body_definition(struct body *body, const struct operand *operand) {
    if (lexemes_count(operand->value) != 1 || !is_local_value(operand->value.first))
        return NULL;
    if (body->language->has_regions) {
        size_t index = mlir_producer_of(&body->mlir, operand->value.first, NULL);
        if (index == NO_INDEX)
            return NULL;
        body->definitions.items[index] = (struct definition){body_at(body, index), NO_INDEX};
        return &body->definitions.items[index];
    }
    body_number_values(body);
    const size_t *last = map_get(&body->last_definitions, key_of(body, operand->value.first));
    return last ? &body->definitions.items[*last] : NULL;
}

const struct definition *body_earlier(const struct body *body,
                                      const struct definition *definition) {
    return definition->earlier == NO_INDEX ? NULL : &body->definitions.items[definition->earlier];
}

static void count_use(struct body *body, const struct lexeme *name) {
    if (is_local_value(name))
        ++*map_put(&body->uses, key_of(body, name));
}

static bool is_defining_operand(const struct operand *operand) {
    for (size_t i = 0; i < operand->words.len; i++)
        if (lexeme_is_among(operand->words.items[i].first, "def implicit-def"))
            return true;
    return false;
}

static void count_uses(struct body *body, struct instruction *instruction) {
    const char *debug_prefix = body->language->debug_prefix;
    if (instruction->is_absent || ir_is_header(instruction) ||
        (debug_prefix && str_starts(instruction->opcode->text, debug_prefix)))
        return;
    if (!body_parse(body, instruction)) {
        for (const struct lexeme *at = instruction->opcode; at < instruction->all.end; at++)
            count_use(body, at);
        return;
    }
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        if (lexemes_count(operand->value) == 1 && !lexemes_are(operand->type, "metadata") &&
            !is_defining_operand(operand))
            count_use(body, operand->value.first);
    }
}

size_t body_uses_of(struct body *body, const struct lexeme *name) {
    if (!is_local_value(name))
        return 0;
    if (body->language->has_regions)
        return mlir_uses_of_value(&body->mlir, name);
    body_number_values(body);
    if (!body->has_uses) {
        body->has_uses = true;
        map_clear(&body->uses);
        for (size_t i = 0; i < body->instructions.len; i++)
            count_uses(body, &body->instructions.items[i]);
    }
    return map_value(&body->uses, key_of(body, name));
}

size_t body_use_count(struct body *body, const struct instruction *instruction) {
    if (body->language->has_regions)
        return mlir_uses_of_results(&body->mlir, body_index_of(body, instruction));
    body_number_values(body);
    size_t count = 0;
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        count += body_uses_of(body, &instruction->results.first[i]);
    return count;
}

bool body_same_value(struct body *body, const struct lexeme *a, const struct lexeme *b) {
    if (!lexeme_equal(a, b))
        return false;
    return !body->language->has_regions || a->sigil != '%' ||
           (mlir_result_number(a) == mlir_result_number(b) &&
            mlir_definition_of(&body->mlir, a) == mlir_definition_of(&body->mlir, b));
}

/* In MLIR a value goes by the index of its definition, and one that has none by its name. */
static struct str user_key_of(struct body *body, const struct lexeme *name) {
    size_t definition =
        body->language->has_regions ? mlir_definition_of(&body->mlir, name) : NO_INDEX;
    if (definition == NO_INDEX)
        return key_of(body, name);
    body->key.len = 0;
    buf_printf(&body->key, "#%zu", definition);
    return buf_str(&body->key);
}

static void add_user(struct body *body, const struct lexeme *name, size_t instruction) {
    size_t known = body->first_users.entries.len;
    size_t *first = map_put(&body->first_users, user_key_of(body, name));
    size_t next = body->first_users.entries.len > known ? NO_INDEX : *first;
    if (next != NO_INDEX && body->users.items[next].instruction == instruction)
        return;
    *first = body->users.len;
    VEC_PUSH(&body->users, (struct user){instruction, next});
}

size_t body_first_user(struct body *body, const struct lexeme *name) {
    if (!body->has_users) {
        body->has_users = true;
        body->users.len = 0;
        map_clear(&body->first_users);
        for (size_t i = body->instructions.len; i-- > 0;) {
            const struct instruction *instruction = body_at(body, i);
            for (const struct lexeme *at = instruction->opcode; at < instruction->all.end; at++)
                if (at->sigil == '%' || (at->sigil == '@' && !body->language->has_regions))
                    add_user(body, at, i);
        }
    }
    const size_t *first = map_get(&body->first_users, user_key_of(body, name));
    return first ? *first : NO_INDEX;
}

void body_free(struct body *body) {
    free(body->instructions.items);
    free(body->lexemes.items);
    free(body->definitions.items);
    arena_free(&body->arena);
    parser_free(&body->parser);
    map_free(&body->last_definitions);
    map_free(&body->uses);
    free(body->users.items);
    map_free(&body->first_users);
    buf_free(&body->key);
    mlir_operations_free(&body->mlir);
}
