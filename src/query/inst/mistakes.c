#include "llgrep/query/inst/mistakes.h"

#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/query/mistakes.h"

/* The opcode that someone who typed `word` probably meant, or NULL. */
static const char *likely_opcode(struct str word) {
    static const struct {
        const char *word, *opcode;
    } synonyms[] = {{"gep", "getelementptr"}, {"return", "ret"}, {"branch", "br"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (str_is(word, synonyms[i].word))
            return synonyms[i].opcode;
    const char *nearest = opcodes[0].name;
    for (size_t i = 1; i < opcode_count; i++)
        if (str_distance(word, str_of(opcodes[i].name)) < str_distance(word, str_of(nearest)))
            nearest = opcodes[i].name;
    return is_slip_for(word, str_of(nearest)) ? nearest : NULL;
}

void explain_unknown_opcode(struct buf *message, struct str word) {
    buf_printf(message, "unknown opcode '%.*s'; ", STR_ARG(word));
    if (word.len == 1 && char_is(word.ptr[0], CHAR_LETTER)) {
        buf_printf(message, "a variable is written %%%.*s, and any operand _", STR_ARG(word));
        return;
    }
    const char *likely = likely_opcode(word);
    if (likely)
        buf_printf(message, "did you mean '%s'?", likely);
    else
        buf_printf(message, "to find it as a word, write code:%.*s.", STR_ARG(word));
    buf_printf(message, " In MLIR, write its dialect too, or *.%.*s for any", STR_ARG(word));
}

static void explain_unknown_word(struct buf *message, const struct opcode *opcode,
                                 struct str word) {
    buf_printf(message, "%s has no '%.*s'", opcode->name, STR_ARG(word));
    struct str nearest = str_of("oneuse");
    if (!is_slip_for(word, nearest))
        nearest = nearest_word(word, opcode->words);
    if (nearest.len > 0 && is_slip_for(word, nearest))
        buf_printf(message, "; did you mean '%.*s'?", STR_ARG(nearest));
    else
        buf_add_string(message, "; a variable is written %name, and any operand _");
}

/* `opcode` is NULL if any word is allowed: after the opcode `_`, and among an argument's
 * attributes. */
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

void advise_on_walk(const struct compiler *compiler) {
    if (compiler->reads_mlir)
        return;
    compiler_advise(
        compiler,
        "this pattern is MLIR; to search the .mlir files in a folder for it, add -t mlir");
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

/* `next` is the lexeme after the word, or after the parenthesis that follows it. Many operations of
 * MLIR have a keyword `in`, so that word counts only before the name of an operation. */
static const char *operator_meant_by(const struct lexeme *word, const struct lexeme *next) {
    bool is_operation = next->kind == TOKEN_WORD && mlir_spells_opcode(next->text);
    if (word->kind != TOKEN_WORD || next == &no_lexeme || next->punctuation == '=')
        return NULL;
    if (lexeme_is_among(word, "where Where"))
        return "WHERE";
    if (lexeme_is_among(word, "not Not"))
        return "NOT";
    return lexeme_is_among(word, "in In") && is_operation ? "IN" : NULL;
}

const struct lexeme *find_lower_case_operator(struct lexemes step, const char **meant) {
    while (lexemes_count(step) > 0) {
        const struct lexeme *word = lexemes_take(&step, 1).first;
        struct lexemes rest = step;
        lexemes_skip(&rest, '(');
        *meant = operator_meant_by(word, lexemes_peek(rest, 0));
        if (*meant)
            return word;
    }
    return NULL;
}
