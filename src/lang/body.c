#include "llgrep/lang/body.h"

static struct lexemes read_lexemes(struct body *body, struct str text, struct span span,
                                   enum language_id language) {
    body->instructions.len = body->lexemes.len = body->definitions.len = 0;
    body->language = &languages[language];
    body->parameters = (struct lexemes){0};
    body->has_definitions = body->has_uses = false;
    body->parser.arena = &body->arena;
    arena_clear(&body->arena);
    lexemes_read(&body->lexemes, text, span, body->language->code_lexicon, &body->arena);
    return lexemes_of(&body->lexemes);
}

struct lexemes body_read_lexemes(struct body *body, struct str text, struct span span) {
    return read_lexemes(body, text, span, LANGUAGE_IR);
}

void body_read_function(struct body *body, struct str text, const struct function *function) {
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

void body_read_span(struct body *body, struct str text, struct span span,
                    enum language_id language) {
    struct lexemes all = read_lexemes(body, text, span, language);
    body->is_fragment = true;
    body->language->split(&body->instructions, all);
}

bool body_parse(struct body *body, struct instruction *instruction) {
    if (instruction->state == PARSE_PENDING)
        body->language->parse(&body->parser, instruction);
    return instruction->state == PARSE_DONE;
}

/* Whether `lexeme` names a value that an instruction may define. */
static bool is_local_value(const struct lexeme *lexeme) {
    return lexeme->sigil == '%' &&
           (lexeme->name_kind == NAME_IR || lexeme->name_kind == NAME_REGISTER);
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
    if (instruction->is_absent ||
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

size_t body_use_count(struct body *body, const struct instruction *instruction) {
    body_number_values(body);
    if (!body->has_uses) {
        body->has_uses = true;
        map_clear(&body->uses);
        for (size_t i = 0; i < body->instructions.len; i++)
            count_uses(body, &body->instructions.items[i]);
    }
    size_t count = 0;
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        if (is_local_value(&instruction->results.first[i]))
            count += map_value(&body->uses, key_of(body, &instruction->results.first[i]));
    return count;
}

void body_free(struct body *body) {
    free(body->instructions.items);
    free(body->lexemes.items);
    free(body->definitions.items);
    arena_free(&body->arena);
    parser_free(&body->parser);
    map_free(&body->last_definitions);
    map_free(&body->uses);
    buf_free(&body->key);
}
