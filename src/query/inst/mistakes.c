#include "llgrep/query/inst/mistakes.h"

#include "llgrep/lang/ir/opcodes.h"

void explain_unknown_opcode(struct buf *message, struct str word) {
    const char *nearest = opcodes[0].name;
    for (size_t i = 1; i < opcode_count; i++)
        if (str_distance(word, str_of(opcodes[i].name)) < str_distance(word, str_of(nearest)))
            nearest = opcodes[i].name;
    if (str_is(word, "gep"))
        nearest = "getelementptr";
    buf_printf(message, "unknown opcode '%.*s'; did you mean '%s'?", STR_ARG(word), nearest);
    if (str_is_among(word, "return yield constant module func for if while addi addf muli mulf"))
        buf_printf(message, " In MLIR, write its dialect too, or *.%.*s for any", STR_ARG(word));
}

static void explain_unknown_word(struct buf *message, const struct opcode *opcode,
                                 struct str word) {
    buf_printf(message, "%s has no '%.*s'", opcode->name, STR_ARG(word));
    struct str rest = str_of(opcode->words);
    struct str nearest = str_of("oneuse");
    for (struct str known; str_take_field(&rest, ' ', &known);)
        if (str_distance(word, known) < str_distance(word, nearest))
            nearest = known;
    if (str_distance(word, nearest) <= 2)
        buf_printf(message, "; did you mean '%.*s'?", STR_ARG(nearest));
    else
        buf_add_string(message, "; a variable is written %name, and any operand _");
}

/* `opcode` is NULL for `_`, and for the attributes of an argument. */
static const struct lexeme *check_words(const struct opcode *opcode, struct words words,
                                        struct buf *message) {
    for (size_t i = 0; i < words.len; i++) {
        const struct lexeme *word = words.items[i].first;
        const char *known = opcode ? opcode->words : NULL;
        if (word->sigil == '!' || lexeme_is_among(word, "oneuse unwind") ||
            (known && lexeme_is_among(word, known)))
            continue;
        if (word->kind == TOKEN_WORD && opcode_named(word->text)) {
            buf_printf(message, "an instruction as an operand stands in parentheses: (%.*s _)",
                       STR_ARG(word->text));
            return word;
        }
        if (known) {
            explain_unknown_word(message, opcode, word->text);
            return word;
        }
    }
    return NULL;
}

static const struct lexeme *check_operands(const struct instruction *instruction,
                                           struct buf *message) {
    const struct opcode *opcode = instruction->info;
    size_t count = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        const struct lexeme *fault = check_words(NULL, operand->words, message);
        if (fault)
            return fault;
        if (!opcode || lexemes_are(operand->value, "..."))
            continue;
        if (++count > opcode->most_operands) {
            buf_printf(message, "%s has no more than %u operand%s", opcode->name,
                       opcode->most_operands, plural(opcode->most_operands));
            return lexemes_count(operand->type) > 0 ? operand->type.first : operand->value.first;
        }
        /* In `add %a %b`, the first name reads as a type. */
        if (opcode->shape == SHAPE_ONE_TYPE &&
            !(opcode->traits & OPCODE_COMPARES && lexemes_count(operand->type) > 1) &&
            lexemes_peek(operand->type, 0)->sigil == '%' && lexemes_count(operand->value) > 0) {
            buf_add_string(message, "expected a comma");
            return operand->value.first;
        }
    }
    return NULL;
}

const struct lexeme *inst_find_mistake(const struct instruction *instruction, struct buf *message) {
    const struct lexeme *fault = check_words(instruction->info, instruction->words, message);
    return fault ? fault : check_operands(instruction, message);
}

static bool is_flag(struct str word) {
    /* These two are attachments of a `load` as well. */
    if (str_is_among(word, "align nonnull"))
        return false;
    for (size_t i = 0; i < opcode_count; i++)
        if (opcodes[i].words && str_is_among(word, opcodes[i].words))
            return true;
    return str_is_among(word, "oneuse tail musttail notail");
}

void advise_on_attachments(const struct compiler *compiler, struct lexemes step) {
    for (const struct lexeme *at = step.first; at < step.end; at++)
        if (at->sigil == '!' && is_flag(at->name))
            compiler_advise(
                compiler,
                "!%.*s asks for a metadata attachment of that name, and does not mean \"without\"; "
                "for that, write NOT %.*s",
                STR_ARG(at->name), STR_ARG(at->name));
}
