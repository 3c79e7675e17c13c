#include "llgrep/lang/width.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

/* The width of a type that is one word: IR's `i32` and `half`, MIR's `s32`, or MLIR's `ui8`, `bf16`
 * and `f8E5M2`. */
static size_t width_of_word(struct str word) {
    static const struct {
        const char *names;
        size_t width;
    } named[] = {{"half bfloat", 16}, {"float", 32},      {"double", 64},
                 {"x86_fp80", 80},    {"ppc_fp128", 128}, {"tf32", 19}};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (str_is_among(word, named[i].names))
            return named[i].width;
    struct str letters = str_upto(word, str_skip(word, 0, CHAR_LETTER));
    struct str rest = str_from(word, letters.len);
    size_t width;
    bool has_width = str_is_among(letters, "i si ui s b f bf fp") &&
                     str_take_number(&rest, &width) && (rest.len == 0 || str_starts(rest, "E")) &&
                     width < MOST_WIDTH;
    return has_width ? width : 0;
}

static size_t width_of_type(struct lexemes type) {
    type = type_element(type);
    return lexemes_count(type) == 1 ? width_of_word(type.first->text) : 0;
}

/* The type of the member of a structure or an array that `extractvalue` takes. */
static struct lexemes member_type(const struct instruction *instruction) {
    struct lexemes type = instruction->operands[0].type;
    for (size_t i = 1; i < instruction->operand_count; i++) {
        struct str digits = lexemes_peek(instruction->operands[i].value, 0)->text;
        if (lexemes_peek(type, 0)->punctuation == '<' && lexemes_count(type) > 2)
            type = lexemes_inside(type); /* It is packed. */
        size_t index;
        if (lexemes_count(type) < 3 || !lexeme_opens_bracket(type.first) ||
            !str_take_number(&digits, &index))
            return (struct lexemes){0};
        struct lexemes members = lexemes_inside(type);
        if (type.first->punctuation == '[')
            type = lexemes_from(members, 2);
        else
            while (lexemes_take_item(&members, &type) && index-- > 0)
                continue;
    }
    return type;
}

static size_t width_of_ir_result(const struct instruction *instruction) {
    const struct opcode *opcode = instruction->info;
    if (!opcode || lexeme_is_among(instruction->opcode, "alloca getelementptr cmpxchg"))
        return 0;
    if (opcode->traits & OPCODE_COMPARES)
        return 1;
    if (lexemes_count(instruction->type) > 0 || opcode->shape == SHAPE_CALL)
        return width_of_type(type_returned(instruction->type));
    size_t index = lexeme_is_among(instruction->opcode, "select atomicrmw") ? 1 : 0;
    if (index >= instruction->operand_count || opcode->shape == SHAPE_CAST)
        return 0;
    return width_of_type(lexeme_is(instruction->opcode, "extractvalue")
                             ? member_type(instruction)
                             : instruction->operands[index].type);
}

/* Each result has its own type, as in `%sum:_(s32), %carry:_(s1) = G_UADDO`. */
static size_t width_of_mir_result(const struct instruction *instruction,
                                  const struct lexeme *name) {
    struct lexemes rest = instruction->results;
    for (struct lexemes result; lexemes_take_item(&rest, &result);) {
        while (lexemes_count(result) > 0 && !lexeme_equal(result.first, name))
            result.first++;
        while (lexemes_count(result) > 0 && result.first->punctuation != '(')
            result.first++;
        if (lexemes_group_length(result) > 0)
            return width_of_type(
                lexemes_inside(lexemes_take(&result, lexemes_group_length(result))));
    }
    return 0;
}

size_t value_width(struct body *body, struct lexemes type, struct lexemes value) {
    struct scalar scalar;
    if (scalar_of(type, value, &scalar))
        return width_of_type(scalar.type);
    if (width_of_type(type) > 0)
        return width_of_type(type);
    const struct definition *definition = body_definition(body, &(struct operand){.value = value});
    if (!definition || !body_parse(body, definition->instruction))
        return 0;
    return body->language == &languages[LANGUAGE_IR]
               ? width_of_ir_result(definition->instruction)
               : width_of_mir_result(definition->instruction, value.first);
}
