#include "llgrep/lang/ir/instruction.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

/* Each `parse_` function returns false after it has recorded an error. */
struct reader {
    struct instruction_parser *parser;
    struct instruction *instruction;
    const struct opcode *opcode;
    struct lexemes rest;
};

/* This stands in for `_`, and for an opcode that is unknown. */
static const struct opcode any_opcode = {"_", SHAPE_LIST, ANY_NUMBER, 0, NULL};

static const struct lexeme *peek(const struct reader *reader, size_t ahead) {
    return lexemes_peek(reader->rest, ahead);
}

static bool at_end(const struct reader *reader) {
    return lexemes_count(reader->rest) == 0;
}

static bool fail(const struct reader *reader, const char *error) {
    return parser_fail(reader->parser, reader->rest, error);
}

static bool at_result(struct lexemes run) {
    return lexemes_peek(run, 0)->sigil == '%' && lexemes_peek(run, 1)->punctuation == '=';
}

static const struct opcode *opcode_of(const struct lexeme *lexeme) {
    return lexeme->kind == TOKEN_WORD ? opcode_named(lexeme->text) : NULL;
}

/* This is asked of most words in a function, for which `lexeme_is_among` is too slow. */
static bool is_prefix(const struct lexeme *word) {
    return lexeme_is(word, "tail") || lexeme_is(word, "musttail") || lexeme_is(word, "notail") ||
           lexeme_is(word, "volatile");
}

bool ir_may_start_instruction(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    return at_result(run) || opcode_of(first) || is_prefix(first);
}

/* head = [ name "=" ] [ "tail" | "musttail" | "notail" | "volatile" ] opcode */
bool ir_parse_head(struct instruction *instruction, struct lexemes run) {
    *instruction = (struct instruction){.all = run};
    if (at_result(run)) {
        instruction->results = lexemes_take(&run, 1);
        lexemes_skip(&run, '=');
    }
    const struct lexeme *first = lexemes_peek(run, 0);
    instruction->info = opcode_of(first);
    if (!instruction->info && is_prefix(first)) {
        instruction->prefix = lexemes_take(&run, 1);
        first = lexemes_peek(run, 0);
        instruction->info = opcode_of(first);
    }
    if (first->kind != TOKEN_WORD)
        return false;
    instruction->opcode = first;
    instruction->all.end = first + 1;
    return true;
}

/* Whether a header ends before `run`. The function's name has been passed already. */
static bool ends_header(struct lexemes run) {
    const struct lexeme *first = run.first;
    if (first->kind == TOKEN_NAME)
        return lexemes_peek(run, 1)->punctuation == '=';
    if (first->punctuation == '{')
        return !lexeme_is_among(first - 1, "prefix prologue") &&
               !char_in(first[-1].punctuation, "!}");
    return first->kind == TOKEN_LABEL || (opcode_of(first) && lexeme_opens_line(first)) ||
           lexeme_is_among(first, "declare define attributes target source_filename module "
                                  "deplibs uselistorder uselistorder_bb tail");
}

bool ir_is_header(const struct instruction *instruction) {
    return instruction->info && instruction->info->traits & OPCODE_IS_HEADER;
}

bool ir_parse_function_head(struct instruction *instruction, struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (!lexeme_is(first, "declare") && !lexeme_is(first, "define"))
        return false;
    bool has_name = false; /* Before the name, `target(...)` is a type. */
    for (run.first++; run.first < run.end && !(has_name && ends_header(run));) {
        has_name |= run.first->sigil == '@';
        lexemes_take_group(&run);
    }
    *instruction = (struct instruction){
        .all = {first, run.first}, .opcode = first, .info = opcode_or_header_named(first->text)};
    return true;
}

/* constant-expression = opcode { flag | "inrange" group } group */
size_t constant_expression_length(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    const struct opcode *opcode = opcode_of(first);
    if (!opcode || !opcode->words)
        return 0;
    size_t len = 1;
    for (const struct lexeme *word; (word = lexemes_peek(run, len))->kind == TOKEN_WORD; len++) {
        if (lexeme_is(word, "inrange"))
            len += lexemes_group_length(lexemes_from(run, len + 1));
        else if (starts_with_type(lexemes_from(run, len)) || lexeme_is(word, "syncscope") ||
                 !str_is_among(word->text, opcode->words))
            return 0;
    }
    size_t group = lexemes_peek(run, len)->punctuation == '('
                       ? lexemes_group_length(lexemes_from(run, len))
                       : 0;
    return group > 0 ? len + group : 0;
}

/* inline-assembly = "asm" { word } string "," string */
static size_t assembly_length(struct lexemes run) {
    size_t len = 1;
    while (lexemes_peek(run, len)->kind == TOKEN_WORD)
        len++;
    bool is_whole = lexemes_peek(run, len)->kind == TOKEN_STRING &&
                    lexemes_peek(run, len + 1)->punctuation == ',' &&
                    lexemes_peek(run, len + 2)->kind == TOKEN_STRING;
    return is_whole ? len + 3 : 1;
}

static size_t word_value_length(const struct reader *reader, struct lexemes run) {
    const struct lexeme *first = run.first;
    if (lexeme_is_among(first, "undef null poison true false zeroinitializer none"))
        return 1;
    if (reader->parser->is_pattern &&
        (lexeme_is_among(first, "_ ...") || is_constant_variable(first)))
        return 1;
    if (lexeme_is_among(first, "splat blockaddress ptrauth"))
        return 1 + lexemes_group_length(lexemes_from(run, 1));
    if (lexeme_is_among(first, "dso_local_equivalent no_cfi"))
        return MIN(2, lexemes_count(run));
    return lexeme_is(first, "asm") ? assembly_length(run) : constant_expression_length(run);
}

/* The length of the value that `run` starts with, or 0. */
static size_t value_length(const struct reader *reader, struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->kind == TOKEN_NAME)
        return first->sigil == '%' || first->sigil == '@' ? 1 : 0;
    if (first->kind == TOKEN_STRING)
        return first->text.ptr[0] == 'c' ? 1 : 0;
    size_t number = number_length(run);
    if (number > 0)
        return number;
    if (first->kind == TOKEN_WORD)
        return word_value_length(reader, run);
    return first->punctuation != '(' || reader->parser->is_pattern ? lexemes_group_length(run) : 0;
}

bool ir_is_pattern_value(struct lexemes run) {
    struct reader reader = {.parser = &(struct instruction_parser){.is_pattern = true}};
    return value_length(&reader, run) == lexemes_count(run);
}

/* Whether the parentheses that `run` starts with hold an instruction of a pattern. */
static bool starts_with_instruction(struct lexemes run) {
    struct instruction head;
    return lexemes_skip(&run, '(') && ir_parse_head(&head, run) && head.info;
}

/* attribute = word [ group ] | ( "align" | "cc" ) number | string [ "=" string ] */
size_t attribute_length(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    const struct lexeme *next = lexemes_peek(run, 1);
    if (next->punctuation == '=' && first->kind != TOKEN_NAME)
        return MIN(3, lexemes_count(run));
    if (first->kind != TOKEN_WORD)
        return 1;
    if (next->punctuation == '(' &&
        (lexeme_is(first, "nofpclass") || !starts_with_instruction(lexemes_from(run, 1))))
        return 1 + lexemes_group_length(lexemes_from(run, 1));
    bool has_number = lexeme_is_among(first, "align cc") && next->kind == TOKEN_WORD &&
                      (number_length(lexemes_from(run, 1)) > 0 || lexeme_is(next, "_"));
    return has_number ? 2 : 1;
}

/* attachment = "!" kind [ "!" number | "!" group | "!" name group ] */
static size_t attachment_length(struct lexemes run) {
    const struct lexeme *node = lexemes_peek(run, 1);
    if (node->sigil == '!' && node->numbered)
        return 2;
    size_t group = lexemes_group_length(lexemes_from(run, 2));
    return (node->sigil == '!' || node->punctuation == '!') && group > 0 ? 2 + group : 1;
}

/* The length of the flag, attribute or attachment that `run` starts with, or 0. */
static size_t word_length(const struct reader *reader, struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    if (first->kind == TOKEN_NAME && first->sigil == '!')
        return attachment_length(run);
    if (first->kind == TOKEN_NAME)
        return first->sigil == '#' ? 1 : 0;
    if ((first->kind != TOKEN_WORD && first->kind != TOKEN_STRING) || starts_with_type(run) ||
        lexeme_is(first, "to") || value_length(reader, run) > 0)
        return 0;
    /* Outside calls few words have arguments, so `nsw (` opens an instruction of a pattern. */
    bool may_have_arguments =
        reader->opcode->shape == SHAPE_CALL || lexeme_is_among(first, "align syncscope addrspace");
    return may_have_arguments ? attribute_length(run) : 1;
}

/* Whether a flag comes next that looks like a value. That is the `true` of `fcmp true`, or in a
 * pattern the `add` of `atomicrmw add (...)`. */
static bool at_leading_flag(const struct reader *reader) {
    return reader->parser->operands.len == 0 && reader->opcode->words &&
           !starts_with_type(reader->rest) &&
           lexeme_is_among(peek(reader, 0), reader->opcode->words) &&
           !lexeme_is_among(peek(reader, 0), "align syncscope addrspace");
}

static void take_words(struct reader *reader) {
    for (size_t len; (len = at_leading_flag(reader) ? 1 : word_length(reader, reader->rest)) > 0;)
        VEC_PUSH(&reader->parser->words, lexemes_take(&reader->rest, len));
}

/* Whether a type comes next. A name or `_` is one if it has a suffix, or a value follows it. */
static bool at_type(const struct reader *reader, bool attributes_may_follow) {
    if (starts_with_type(reader->rest))
        return true;
    size_t len = type_length(reader->rest);
    if (len == 0)
        return false;
    if (peek(reader, len - 1)->punctuation == '*')
        return true;
    struct lexemes after = lexemes_from(reader->rest, len);
    for (size_t more; attributes_may_follow && (more = word_length(reader, after)) > 0;)
        after = lexemes_from(after, more);
    /* What follows a callee is its arguments, and then perhaps its bundles. */
    char next = lexemes_peek(after, 0)->punctuation;
    bool is_callee = reader->opcode->shape == SHAPE_CALL && reader->parser->operands.len == 0;
    bool opens_arguments = next == '(' && (!char_is(after.first->text.ptr[-1], CHAR_SPACE) ||
                                           !starts_with_instruction(after));
    if (is_callee && (next == '[' || opens_arguments))
        return false;
    return value_length(reader, after) > 0;
}

static bool parse_type(struct reader *reader, struct lexemes *type) {
    size_t len = type_length(reader->rest);
    if (len == 0)
        return fail(reader, "expected a type");
    *type = lexemes_take(&reader->rest, len);
    return true;
}

static bool parse_value(struct reader *reader, struct lexemes *value) {
    size_t len = value_length(reader, reader->rest);
    if (len == 0)
        return fail(reader, lexeme_opens_bracket(peek(reader, 0)) ? "this bracket is never closed"
                                                                  : "expected an operand");
    *value = lexemes_take(&reader->rest, len);
    return true;
}

static bool is_header(const struct reader *reader) {
    return reader->opcode->traits & OPCODE_IS_HEADER;
}

/* operand = [ type ] { attribute } value
 * A pattern and a parameter may leave out the value. */
static bool parse_operand(struct reader *reader, enum operand_list list, bool is_argument) {
    struct instruction_parser *parser = reader->parser;
    struct operand operand = {.list = list};
    bool is_parameter = is_header(reader) && !parser->is_pattern;
    if ((is_parameter || at_type(reader, is_argument)) && !parse_type(reader, &operand.type))
        return false;
    for (size_t len; is_argument && !lexemes_are(operand.type, "metadata") &&
                     (len = word_length(reader, reader->rest)) > 0;)
        VEC_PUSH(&parser->operand_words, lexemes_take(&reader->rest, len));
    if (parser->is_pattern && !is_argument)
        take_words(reader);

    bool has_more = lexemes_count(operand.type) > 0 || parser->operand_words.len > 0;
    if (lexemes_are(operand.type, "metadata") && is_argument)
        operand.value = lexemes_take(&reader->rest, lexemes_count(reader->rest));
    else if (!((parser->is_pattern || is_parameter) && has_more &&
               value_length(reader, reader->rest) == 0) &&
             !parse_value(reader, &operand.value))
        return false;
    if (lexemes_count(operand.type) == 0 && reader->opcode->shape == SHAPE_ONE_TYPE &&
        parser->operands.len == 1 && !parser->is_pattern)
        operand.type = parser->operands.items[0].type;
    parser_add_operand(parser, operand);
    return true;
}

/* Whether an operand may end here. Only the cases of a `switch` have nothing between them. */
static bool at_separator(const struct reader *reader) {
    return at_end(reader) || char_in(peek(reader, 0)->punctuation, ",[]") ||
           lexeme_is(peek(reader, 0), "to") || word_length(reader, reader->rest) > 0 ||
           reader->opcode->traits & OPCODE_HAS_CASES;
}

/* Skips a comma, or a bracket around the cases of a `switch`. Says whether there was one. */
static bool skip_filler(struct reader *reader) {
    bool has_cases = reader->opcode->traits & OPCODE_HAS_CASES;
    if (lexemes_skip(&reader->rest, ',') || (has_cases && lexemes_skip(&reader->rest, ']')))
        return true;
    return has_cases && !starts_with_type(reader->rest) && lexemes_skip(&reader->rest, '[');
}

static bool follows_word(const struct reader *reader, const char *list) {
    return lexeme_is_among(reader->rest.first - 1, list);
}

/* Whether the result's type comes next, after `to` or after the comma of `va_arg`. This takes the
 * `to`. */
static bool at_last_type(struct reader *reader) {
    bool is_cast = reader->opcode->shape == SHAPE_CAST || reader->opcode == &any_opcode;
    if (is_cast && lexeme_is(peek(reader, 0), "to")) {
        lexemes_take(&reader->rest, 1);
        return true;
    }
    return reader->parser->operands.len == 1 && strcmp(reader->opcode->name, "va_arg") == 0;
}

/* list = { word | "," | "[" | "]" | operand | "to" type } */
static bool parse_list(struct reader *reader, enum operand_list list) {
    for (take_words(reader); !at_end(reader); take_words(reader)) {
        if (skip_filler(reader))
            continue;
        if (at_last_type(reader)) {
            if (!parse_type(reader, &reader->instruction->type))
                return false;
        } else if (lexeme_is(peek(reader, 0), "to")) {
            VEC_PUSH(&reader->parser->words, lexemes_take(&reader->rest, 1));
            continue;
        } else if (follows_word(reader, "within from")) {
            struct operand pad = {.list = list};
            if (!parse_value(reader, &pad.value))
                return false;
            parser_add_operand(reader->parser, pad);
        } else if (!parse_operand(reader, list, false)) {
            return false;
        }
        if (!at_separator(reader))
            return fail(reader, "expected a comma");
    }
    return true;
}

/* Whether the type comes next that `load` and `getelementptr` start with. Old IR has none, and a
 * pattern may leave it out. A name or `_` counts as that type only if the operand after it has a
 * type too, or if a `load` would otherwise have two operands. */
static bool at_pointee(const struct reader *reader) {
    struct reader after = *reader;
    after.rest = lexemes_from(reader->rest, type_length(reader->rest));
    if (after.rest.first == reader->rest.first || value_length(reader, after.rest) > 0)
        return false;
    if (starts_with_type(reader->rest) || after.rest.first[-1].punctuation == '*')
        return true;
    if (!lexemes_skip(&after.rest, ',') || word_length(reader, after.rest) > 0)
        return false;
    return reader->opcode->most_operands == 1 || starts_with_type(after.rest) ||
           (!lexeme_is(peek(&after, 0), "_") && at_type(&after, false));
}

/* pointee-instruction = [ type "," ] list */
static bool parse_pointee(struct reader *reader) {
    struct instruction_parser *parser = reader->parser;
    bool has_pointee = at_pointee(reader);
    if ((has_pointee && !parse_type(reader, &reader->instruction->type)) ||
        !parse_list(reader, LIST_MAIN))
        return false;
    struct lexemes address_space;
    struct lexemes pointee;
    if (!has_pointee && !parser->is_pattern && parser->operands.len > 0 &&
        type_is_pointer(parser->operands.items[0].type, &address_space, &pointee))
        reader->instruction->type = pointee;
    return true;
}

/* incoming = "[" value "," label "]", or in a pattern just the value */
static bool parse_incoming(struct reader *reader) {
    struct operand operand = {0};
    if (!reader->parser->is_pattern)
        operand.type = reader->instruction->type;
    bool bracketed = lexemes_skip(&reader->rest, '[');
    if (!parse_value(reader, &operand.value))
        return false;
    if (bracketed && lexemes_skip(&reader->rest, ',') && !parse_value(reader, &operand.block))
        return false;
    if (bracketed && !lexemes_skip(&reader->rest, ']'))
        return fail(reader, "expected ]");
    parser_add_operand(reader->parser, operand);
    return true;
}

/* phi = [ type ] incoming { "," incoming } */
static bool parse_phi(struct reader *reader) {
    if (at_type(reader, false) && !parse_type(reader, &reader->instruction->type))
        return false;
    for (take_words(reader); !at_end(reader); take_words(reader)) {
        if (lexemes_skip(&reader->rest, ','))
            continue;
        if (!parse_incoming(reader))
            return false;
        if (!at_end(reader) && peek(reader, 0)->punctuation != ',')
            return fail(reader, "expected a comma");
    }
    return true;
}

/* arguments = "(" [ operand { "," operand } ] ")" */
static bool parse_arguments(struct reader *reader, enum operand_list list) {
    size_t len = lexemes_group_length(reader->rest);
    if (len == 0)
        return fail(reader, "this bracket is never closed");
    struct lexemes inside = lexemes_inside(lexemes_take(&reader->rest, len));
    for (struct reader item = *reader; lexemes_take_item(&inside, &item.rest);) {
        if (!reader->parser->is_pattern && lexemes_are(item.rest, "..."))
            continue; /* A `musttail` call passes its caller's arguments on. */
        if (!parse_operand(&item, list, true))
            return false;
        if (!at_end(&item))
            return fail(&item, "expected a comma");
    }
    return true;
}

/* bundles = "[" string arguments { "," string arguments } "]" */
static bool parse_bundles(struct reader *reader) {
    lexemes_skip(&reader->rest, '[');
    while (peek(reader, 0)->kind == TOKEN_STRING) {
        VEC_PUSH(&reader->parser->words, lexemes_take(&reader->rest, 1));
        if (peek(reader, 0)->punctuation == '(' && !parse_arguments(reader, LIST_BUNDLE))
            return false;
        lexemes_skip(&reader->rest, ',');
    }
    return lexemes_skip(&reader->rest, ']') || fail(reader, "expected ]");
}

/* Parses the attributes after a header's parameters. Of `section "s"` or `personality ptr @f`, only
 * the keyword counts as a word. */
static bool parse_header_tail(struct reader *reader) {
    for (take_words(reader); !at_end(reader); take_words(reader)) {
        if (reader->parser->is_pattern)
            return fail(reader, "expected an attribute; the parameters stand between parentheses");
        lexemes_take_group(&reader->rest);
    }
    return true;
}

/* call = { word } [ type ] callee arguments { attribute } [ bundles ] list */
static bool parse_call(struct reader *reader) {
    struct instruction *instruction = reader->instruction;
    if (at_type(reader, false) && !parse_type(reader, &instruction->type))
        return false;
    take_words(reader);
    struct operand callee = {0};
    if (!at_end(reader) && !lexeme_is(peek(reader, 0), "to") &&
        peek(reader, 0)->punctuation != ',') {
        if (!parse_value(reader, &callee.value))
            return false;
        parser_add_operand(reader->parser, callee);
        if (peek(reader, 0)->punctuation == '(' && !parse_arguments(reader, LIST_MAIN))
            return false;
    }
    if (is_header(reader))
        return parse_header_tail(reader);
    instruction->first_function_attribute = reader->parser->words.len;
    take_words(reader);
    instruction->function_attribute_count =
        reader->parser->words.len - instruction->first_function_attribute;
    if (peek(reader, 0)->punctuation == '[' && !parse_bundles(reader))
        return false;
    if (peek(reader, 0)->punctuation == ',' && peek(reader, 1)->sigil != '!')
        return fail(reader, "the arguments of a call stand between parentheses");
    return parse_list(reader, LIST_TARGET);
}

/* Parses two operands of one type. The second is written without it, so a literal that llgrep does
 * not know would pass for a flag. That is made an error. */
static bool parse_pair(struct reader *reader) {
    if (!parse_list(reader, LIST_MAIN))
        return false;
    struct instruction_parser *parser = reader->parser;
    if (parser->is_pattern || parser->operands.len != 1 || parser->words.len == 0)
        return true;
    return VEC_LAST(&parser->words)->first < parser->operands.items[0].value.first ||
           fail(reader, "expected an operand");
}

static bool parse_operands(struct reader *reader) {
    struct lexemes *type = &reader->instruction->type;
    switch (reader->opcode->shape) {
    case SHAPE_POINTEE:
        return parse_pointee(reader);
    case SHAPE_PHI:
        return parse_phi(reader);
    case SHAPE_CALL:
        return parse_call(reader);
    case SHAPE_TYPED:
        if (type_length(reader->rest) > 0 && !parse_type(reader, type))
            return false;
        break;
    case SHAPE_LIST:
        if (lexeme_is(peek(reader, 0), "void") && type_length(reader->rest) == 1)
            *type = lexemes_take(&reader->rest, 1);
        break;
    case SHAPE_ONE_TYPE:
        return parse_pair(reader);
    case SHAPE_CAST:
        break;
    }
    return parse_list(reader, LIST_MAIN);
}

void ir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction) {
    struct reader reader = {
        .parser = parser,
        .instruction = instruction,
        .opcode = instruction->info ? instruction->info : &any_opcode,
        .rest = {instruction->opcode + 1, instruction->all.end},
    };
    parser_begin(parser, instruction);
    take_words(&reader);
    bool parsed = parse_operands(&reader);
    assert(parsed == (parser->error == NULL));
    parser_finish(parser, instruction);
}

struct swap ir_swap(const struct instruction *instruction) {
    const struct opcode *info = instruction->info;
    if (!info || instruction->operand_count < 2)
        return (struct swap){NO_INDEX, false};
    if (info->traits & (OPCODE_COMMUTES | OPCODE_COMPARES))
        return (struct swap){0, (info->traits & OPCODE_COMPARES) != 0};
    const struct lexeme *callee = lexemes_peek(instruction->operands[0].value, 0);
    bool commutes = info->shape == SHAPE_CALL && instruction->operand_count > 2 &&
                    instruction->operands[2].list == LIST_MAIN && callee->sigil == '@' &&
                    intrinsic_commutes(callee->name);
    return (struct swap){commutes ? 1 : NO_INDEX, false};
}
