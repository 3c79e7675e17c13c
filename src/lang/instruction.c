#include "llgrep/lang/instruction.h"

struct lexemes word_arguments(struct lexemes word) {
    struct lexemes rest = lexemes_from(word, 1);
    lexemes_skip(&rest, '=');
    return lexemes_peek(rest, 0)->punctuation == '(' && lexemes_count(rest) >= 2
               ? lexemes_inside(rest)
               : rest;
}

const struct lexeme *instruction_result(const struct instruction *instruction) {
    for (size_t i = 0; i < lexemes_count(instruction->results); i++)
        if (instruction->results.first[i].kind == TOKEN_NAME)
            return &instruction->results.first[i];
    return NULL;
}

void parser_begin(struct instruction_parser *parser, const struct instruction *instruction) {
    parser->words.len = parser->operand_words.len = parser->operands.len = 0;
    parser->details.len = 0;
    parser->error = NULL;
    for (struct lexemes rest = instruction->prefix; lexemes_count(rest) > 0;)
        VEC_PUSH(&parser->words, lexemes_take(&rest, 1));
}

static struct words keep_words(struct arena *arena, const struct lexemes *items, size_t len) {
    return (struct words){len > 0 ? arena_copy(arena, items, len, sizeof *items) : NULL, len};
}

void parser_add_operand(struct instruction_parser *parser, struct operand operand) {
    assert(parser->operands.len == 0 || VEC_LAST(&parser->operands)->list <= operand.list);
    operand.words =
        keep_words(parser->arena, parser->operand_words.items, parser->operand_words.len);
    parser->operand_words.len = 0;
    VEC_PUSH(&parser->operands, operand);
}

void parser_finish(struct instruction_parser *parser, struct instruction *instruction) {
    instruction->state = parser->error ? PARSE_FAILED : PARSE_DONE;
    if (parser->error)
        return;
    instruction->words = keep_words(parser->arena, parser->words.items, parser->words.len);
    instruction->operand_count = parser->operands.len;
    instruction->operands = arena_copy(parser->arena, parser->operands.items, parser->operands.len,
                                       sizeof *parser->operands.items);
    instruction->detail_count = parser->details.len;
    if (parser->details.len > 0)
        instruction->details = arena_copy(parser->arena, parser->details.items, parser->details.len,
                                          sizeof *parser->details.items);
}

bool parser_fail(struct instruction_parser *parser, struct lexemes rest, const char *error) {
    if (!parser->error) {
        /* The opcode at least has been read, so there is a lexeme before the end. */
        const struct lexeme *last = rest.end - 1;
        parser->error = error;
        parser->error_place =
            rest.first < rest.end ? rest.first->text.ptr : last->text.ptr + last->text.len;
    }
    return false;
}

void parser_free(struct instruction_parser *parser) {
    free(parser->words.items);
    free(parser->operand_words.items);
    free(parser->operands.items);
    free(parser->details.items);
}
