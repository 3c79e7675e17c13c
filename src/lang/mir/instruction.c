#include "llgrep/lang/mir/instruction.h"

#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

#define INSTRUCTION_FLAGS                                                                          \
    "frame-setup frame-destroy nuw nsw exact nofpexcept unpredictable noconvergent nneg disjoint " \
    "samesign nusw inbounds nomerge lr-split " FAST_MATH_FLAGS
#define REGISTER_FLAGS                                                                             \
    "implicit implicit-def def dead killed undef internal early-clobber debug-use renamable"

static bool is_flag(const struct lexeme *lexeme) {
    return char_in(str_peek(lexeme->text, 0), "fneudsiacrl") &&
           lexeme_is_among(lexeme, INSTRUCTION_FLAGS);
}

/* How many flags `run` starts with. An unknown word in lower case counts as a flag too, if an
 * opcode with an upper-case letter follows. */
static size_t flag_count(struct lexemes run) {
    size_t known = 0;
    while (is_flag(lexemes_peek(run, known)))
        known++;
    for (size_t count = known;; count++) {
        const struct lexeme *word = lexemes_peek(run, count);
        if (word->kind != TOKEN_WORD || !char_is(word->text.ptr[0], CHAR_LETTER))
            return known;
        if (str_has_upper_case(word->text))
            return count;
    }
}

/* head = [ operand { "," operand } "=" ] { flag } opcode */
bool mir_parse_head(struct instruction *instruction, struct lexemes run) {
    *instruction = (struct instruction){.all = run};
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->kind == TOKEN_NAME || lexeme_is_among(first, REGISTER_FLAGS)) {
        instruction->results = lexemes_take_until(&run, '=');
        if (!lexemes_skip(&run, '='))
            return false;
    }
    instruction->prefix = lexemes_take(&run, flag_count(run));
    instruction->opcode = lexemes_peek(run, 0);
    /* `successors:` and `liveins:` are about the block. */
    bool is_key =
        lexemes_peek(run, 1)->punctuation == ':' && lexemes_peek(run, 2)->punctuation != ':';
    return instruction->opcode->kind == TOKEN_WORD && !is_key;
}

/* An instruction ends with its line, or at a brace of a bundle. Other braces lie in parentheses or
 * follow a `!`. */
static size_t statement_length(struct lexemes body) {
    size_t depth = 0;
    for (size_t len = 1;; len++) {
        const struct lexeme *last = &body.first[len - 1];
        bool opens_metadata = last->punctuation == '{' && len > 1 && last[-1].punctuation == '!';
        if (last->punctuation == '(' || opens_metadata)
            depth++;
        else if (depth > 0 && (last->punctuation == ')' || last->punctuation == '}'))
            depth--;
        else if (depth == 0 && (last->punctuation == '{' || last->punctuation == '}'))
            return len;
        if (len == lexemes_count(body) || lexeme_opens_line(last + 1) ||
            (depth == 0 && last[1].punctuation == '}'))
            return len;
    }
}

void mir_split(instruction_vec *instructions, struct lexemes body) {
    while (body.first < body.end) {
        struct lexemes line = lexemes_take(&body, statement_length(body));
        if (line.end[-1].punctuation == '{')
            line.end--; /* The brace opens a bundle. */
        struct instruction head;
        if (mir_parse_head(&head, line))
            VEC_PUSH(instructions, head);
    }
}

/* annotations = [ ":" class ] { "(" type ")" | "(" "tied-def" number ")" } */
static void take_annotations(struct instruction_parser *parser, struct lexemes *rest,
                             struct lexemes *type, bool of_result) {
    if (lexemes_skip(rest, ':') && lexemes_count(*rest) > 0) {
        struct lexemes class = lexemes_take(rest, 1);
        if (!lexemes_are(class, "_") && of_result)
            VEC_PUSH(&parser->words, class);
        else if (!lexemes_are(class, "_"))
            VEC_PUSH(&parser->operand_words, class);
    }
    for (size_t len;
         lexemes_peek(*rest, 0)->punctuation == '(' && (len = lexemes_group_length(*rest)) > 0;) {
        struct lexemes inside = lexemes_inside(lexemes_take(rest, len));
        if (!lexeme_is(lexemes_peek(inside, 0), "tied-def"))
            *type = inside;
    }
}

static bool is_register(const struct instruction_parser *parser, const struct lexeme *lexeme) {
    return (lexeme->kind == TOKEN_NAME && lexeme->name_kind == NAME_REGISTER) ||
           (parser->is_pattern && lexeme_is(lexeme, "_"));
}

/* operand = { flag | "target-flags" group } ( register annotations | [ type ] anything ) */
static bool parse_operand(struct instruction_parser *parser, struct lexemes rest) {
    struct operand operand = {0};
    while (lexeme_is_among(lexemes_peek(rest, 0), REGISTER_FLAGS " target-flags")) {
        size_t arguments =
            lexeme_is(rest.first, "target-flags") ? lexemes_group_length(lexemes_from(rest, 1)) : 0;
        VEC_PUSH(&parser->operand_words, lexemes_take(&rest, 1 + arguments));
    }
    if (lexemes_count(rest) == 0 && !(parser->is_pattern && parser->operand_words.len > 0))
        return parser_fail(parser, rest, "expected an operand");
    if (lexemes_peek(rest, 0)->punctuation == '(' && lexemes_group_length(rest) == 0)
        return parser_fail(parser, rest, "this bracket is never closed");

    if (is_register(parser, lexemes_peek(rest, 0))) {
        operand.value = lexemes_take(&rest, 1);
        take_annotations(parser, &rest, &operand.type, false);
        if (lexemes_count(rest) > 0)
            return parser_fail(parser, rest, "expected a comma");
    } else {
        if (starts_with_type(rest) && lexemes_peek(rest, 0)->kind == TOKEN_WORD)
            operand.type = lexemes_take(&rest, 1);
        operand.value = rest;
    }
    parser_add_operand(parser, operand);
    return true;
}

/* The first result gives the instruction its type, and its register class becomes a word. */
static void take_result(struct instruction_parser *parser, struct instruction *instruction) {
    const struct lexeme *name = instruction_result(instruction);
    if (!name)
        return;
    struct lexemes rest = {name + 1, instruction->results.end};
    take_annotations(parser, &rest, &instruction->type, true);
}

/* Removes `::` and the memory operands after it from `run`. The words in those become the
 * instruction's, so that `volatile` finds them. */
static void take_memory_operands(struct instruction_parser *parser, struct lexemes *run) {
    const struct lexeme *at = run->first;
    while (at + 1 < run->end && !(at[0].punctuation == ':' && at[1].punctuation == ':'))
        at++;
    if (at + 1 >= run->end)
        return;
    for (const struct lexeme *word = at; word < run->end; word++)
        if (word->kind == TOKEN_WORD && char_is(word->text.ptr[0], CHAR_LETTER))
            VEC_PUSH(&parser->words, lexemes_one(word));
    run->end = at;
}

/* instruction = head [ operand { "," operand } ] [ "::" memory-operands ] */
void mir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction) {
    struct lexemes rest = {instruction->opcode + 1, instruction->all.end};
    parser_begin(parser, instruction);
    take_result(parser, instruction);
    take_memory_operands(parser, &rest);
    /* A pattern may write its flags as IR does. */
    while (parser->is_pattern && (is_flag(lexemes_peek(rest, 0)) ||
                                  lexeme_is_among(lexemes_peek(rest, 0), "oneuse volatile fast")))
        VEC_PUSH(&parser->words, lexemes_take(&rest, 1));
    for (struct lexemes item; lexemes_take_item(&rest, &item);) {
        /* A predicate is a word, as it is in IR. */
        if (lexeme_is_among(lexemes_peek(item, 0), "intpred floatpred") && lexemes_count(item) == 4)
            VEC_PUSH(&parser->words, lexemes_inside(lexemes_from(item, 1)));
        else if (!lexeme_is(lexemes_peek(item, 0), "debug-location") &&
                 !parse_operand(parser, item))
            break;
    }
    parser_finish(parser, instruction);
}

/* These are the opcodes that GenericOpcodes.td calls commutable, and those that fuse a product. */
static bool commutes(struct str opcode) {
    return (str_take(&opcode, "G_STRICT_") || str_take(&opcode, "G_")) &&
           str_is_among(opcode, "ADD MUL AND OR XOR FADD FMUL FMA FMAD SMIN SMAX UMIN UMAX FMINNUM "
                                "FMAXNUM FMINNUM_IEEE FMAXNUM_IEEE FMINIMUM FMAXIMUM FMINIMUMNUM "
                                "FMAXIMUMNUM UADDO SADDO "
                                "UMULO SMULO UMULH SMULH UADDSAT SADDSAT ABDS ABDU SMULFIX UMULFIX "
                                "SMULFIXSAT UMULFIXSAT");
}

struct swap mir_swap(const struct instruction *instruction) {
    struct str opcode = instruction->opcode->text;
    bool compares = str_is(opcode, "G_ICMP") || str_is(opcode, "G_FCMP");
    bool swaps = instruction->operand_count >= 2 && (compares || commutes(opcode));
    return (struct swap){swaps ? 0 : NO_INDEX, compares};
}
