#include "llgrep/lang/width.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/lang/mlir/upstream.h"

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

static size_t width_of_type(struct body *body, struct lexemes type) {
    if (body->language->has_regions && lexemes_count(type) > 0) {
        struct lexemes aliased = mlir_aliased_type(&body->mlir, type);
        type = lexemes_count(aliased) > 0 ? aliased : type;
    }
    return width_of_word(type_word(type_element(type)));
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

/* The type of the result of an instruction of IR. For `extractelement` it is the vector's type,
 * which has the same width. The opcode must not be a comparison. */
static struct lexemes type_of_ir_result(const struct instruction *instruction) {
    const struct opcode *opcode = instruction->info;
    if (!opcode || lexeme_is_among(instruction->opcode, "alloca getelementptr cmpxchg"))
        return (struct lexemes){0};
    if (lexemes_count(instruction->type) > 0 || opcode->shape == SHAPE_CALL ||
        opcode->shape == SHAPE_CAST)
        return type_returned(instruction->type);
    size_t index = lexeme_is_among(instruction->opcode, "select atomicrmw") ? 1 : 0;
    if (index >= instruction->operand_count)
        return (struct lexemes){0};
    return lexeme_is(instruction->opcode, "extractvalue") ? member_type(instruction)
                                                          : instruction->operands[index].type;
}

/* Each result has its own type, as in `%sum:_(s32), %carry:_(s1) = G_UADDO`. */
static struct lexemes type_of_mir_result(const struct instruction *instruction,
                                         const struct lexeme *name) {
    struct lexemes rest = instruction->results;
    for (struct lexemes result; lexemes_take_item(&rest, &result);) {
        while (lexemes_count(result) > 0 && !lexeme_equal(result.first, name))
            result.first++;
        while (lexemes_count(result) > 0 && result.first->punctuation != '(')
            result.first++;
        if (lexemes_group_length(result) > 0)
            return lexemes_inside(lexemes_take(&result, lexemes_group_length(result)));
    }
    return (struct lexemes){0};
}

/* The result's type is known if it follows `->` or `to`. If an operation writes just one type, that
 * is the result's only for upstream's arithmetic and for constants. */
static struct lexemes type_of_mlir_result(struct body *body, const struct instruction *operation,
                                          const struct lexeme *name) {
    size_t position = 0;
    mlir_producer_of(&body->mlir, name, &position);
    for (size_t i = 0; i < operation->detail_count; i++)
        if (operation->details[i].list == LIST_RESULT_TYPE && position-- == 0)
            return operation->details[i].value;
    struct str opcode = instruction_name(operation);
    bool has_one_type = (str_starts(opcode, "arith.") && !str_ends(opcode, "_extended")) ||
                        str_starts(opcode, "math.") || mlir_makes_constant(opcode);
    return has_one_type ? operation->type : (struct lexemes){0};
}

/* An argument of a function or a block is followed by its type. */
static size_t width_of_mlir_argument(struct body *body, const struct lexeme *name) {
    enum {
        MOST_TOKENS = 64
    };
    const struct mlir_module *module = &body->mlir.module;
    size_t mention = mlir_definition_of(&body->mlir, name);
    size_t colon = mention == NO_INDEX ? 0 : module->mentions.items[mention].token + 1;
    if (module->tokens.items[colon].kind != ':')
        return 0;
    lexeme_vec after = {0};
    mlir_add_lexemes(&after, module->text, &module->tokens.items[colon + 1],
                     MIN(MOST_TOKENS, module->tokens.len - MLIR_LOOKAHEAD - colon - 1),
                     &body->arena);
    mlir_pair_brackets(after.items, after.len);
    struct lexemes rest = lexemes_of(&after);
    size_t width = mlir_starts_with_type(rest)
                       ? width_of_type(body, lexemes_take(&rest, mlir_term_length(rest)))
                       : 0;
    free(after.items);
    return width;
}

static size_t width_at_definition(struct body *body, struct lexemes value) {
    const struct definition *definition = body_definition(body, &(struct operand){.value = value});
    if (!definition)
        return body->language->has_regions ? width_of_mlir_argument(body, value.first) : 0;
    struct instruction *instruction = definition->instruction;
    if (!body_parse(body, instruction))
        return 0;
    if (body->language == &languages[LANGUAGE_MIR])
        return width_of_type(body, type_of_mir_result(instruction, value.first));
    if (body->language->has_regions)
        return mlir_predicates(instruction_name(instruction))
                   ? 1
                   : width_of_type(body, type_of_mlir_result(body, instruction, value.first));
    bool compares = instruction->info && instruction->info->traits & OPCODE_COMPARES;
    return compares ? 1 : width_of_type(body, type_of_ir_result(instruction));
}

/* If the definition does not write the type, one of the first few users may. */
static size_t width_at_uses(struct body *body, const struct lexeme *name) {
    enum {
        MOST_USERS = 16
    };
    size_t user = body_first_user(body, name);
    for (size_t count = 0; user != NO_INDEX && count < MOST_USERS; count++) {
        struct instruction *instruction = body_at(body, body->users.items[user].instruction);
        for (size_t i = 0; body_parse(body, instruction) && i < instruction->operand_count; i++) {
            const struct operand *operand = &instruction->operands[i];
            if (lexemes_count(operand->type) > 0 && lexemes_count(operand->value) == 1 &&
                body_same_value(body, operand->value.first, name))
                return width_of_type(body, operand->type);
        }
        user = body->users.items[user].next;
    }
    return 0;
}

size_t value_width(struct body *body, struct lexemes type, struct lexemes value) {
    struct scalar scalar;
    if (scalar_of(type, value, &scalar))
        return width_of_type(body, scalar.type);
    size_t width = width_of_type(body, type);
    if (width > 0 || lexemes_count(value) != 1 || value.first->sigil != '%')
        return width;
    width = width_at_definition(body, value);
    return width > 0 || lexemes_count(type) > 0 ? width : width_at_uses(body, value.first);
}
