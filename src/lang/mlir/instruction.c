/* A dialect may write its parts in any order, so there is no grammar to follow. A lexeme's own
 * shape and its neighbours decide whether it is a value, a type or an attribute. */
#include "llgrep/lang/mlir/instruction.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/lang/mlir/module.h"
#include "llgrep/lang/mlir/upstream.h"

struct reader {
    struct instruction_parser *parser;
    struct instruction *instruction;
    struct str name;
    struct lexemes rest;
    size_t depth;             /* This many brackets are open. */
    size_t braces;            /* This many of them are braces. */
    size_t types_depth;       /* The depth at which a list of types has begun, or NO_INDEX. */
    const struct lexeme *key; /* The name of the attribute that is being read, or NULL. */
    size_t key_depth;
    /* The outermost open bracket, or the keyword before it. */
    const struct lexeme *list;
    size_t first_listed;     /* The operands from this index on are in the latest parentheses. */
    bool has_nested_operand; /* An operand has stood between brackets. */
    bool has_arrow;          /* The types of the results have begun. */
    bool has_symbol;
};

#define WORD_LEXEME(word)                                                                          \
    { .text = {word, sizeof(word) - 1}, .name = {"", 0}, .kind = TOKEN_WORD }

/* The generic form writes these names of attributes, and the custom form leaves them out. */
static const struct lexeme value_key = WORD_LEXEME("value");
static const struct lexeme callee_key = WORD_LEXEME("callee");
static const struct lexeme symbol_key = WORD_LEXEME("sym_name");
static const struct lexeme boolean_type = WORD_LEXEME("i1");

bool mlir_spells_opcode(struct str word) {
    return str_has_char(word, '.') &&
           (char_is(word.ptr[0], CHAR_LETTER) || char_in(word.ptr[0], "*?"));
}

/* head = [ result { "," result } "=" ] ( word | string ) */
bool mlir_parse_head(struct instruction *instruction, struct lexemes run) {
    *instruction = (struct instruction){.all = run};
    if (lexemes_peek(run, 0)->sigil == '%') {
        instruction->results = lexemes_take_until(&run, '=');
        lexemes_skip(&run, '=');
    }
    instruction->opcode = lexemes_peek(run, 0);
    return instruction->opcode->kind == TOKEN_WORD ||
           (instruction->opcode->kind == TOKEN_STRING && instruction->opcode->name.len > 0);
}

static const struct lexeme *peek(const struct reader *reader, size_t ahead) {
    return lexemes_peek(reader->rest, ahead);
}

static const struct lexeme *last_taken(const struct reader *reader) {
    return reader->rest.first - 1;
}

static void add_attribute(struct reader *reader, const struct lexeme *key, struct lexemes value,
                          struct lexemes type) {
    struct operand attribute = {LIST_ATTRIBUTE, type, value, .words = {0}};
    if (key) {
        struct lexemes word = lexemes_one(key);
        attribute.words =
            (struct words){arena_copy(reader->parser->arena, &word, 1, sizeof word), 1};
    }
    VEC_PUSH(&reader->parser->details, attribute);
}

/* The name of the current attribute, or else `implied`. A pattern asks only for a name that it
 * writes. */
static const struct lexeme *key_or(const struct reader *reader, const struct lexeme *implied) {
    return reader->key || reader->parser->is_pattern ? reader->key : implied;
}

static size_t type_length_in(struct lexemes run) {
    return lexemes_peek(run, 0)->punctuation == '<' ? MAX(lexemes_group_length(run), 1)
                                                    : mlir_term_length(run);
}

/* Whether the parentheses that `run` starts with have an operation's name, as `(%x = a.b)` does. */
static bool names_operation(struct lexemes run) {
    struct instruction head;
    return mlir_parse_head(&head, lexemes_from(run, 1)) &&
           mlir_spells_opcode(lexeme_spelling(head.opcode));
}

/* Whether parentheses in a pattern hold an operation, and not a list such as that of `@f(_, _)`. */
static bool at_operation(const struct reader *reader) {
    const struct lexeme *first = peek(reader, 1);
    if (peek(reader, 0)->punctuation != '(' || reader->types_depth != NO_INDEX)
        return false;
    if (first->kind != TOKEN_NAME && mlir_spells_opcode(lexeme_spelling(first)))
        return true;
    const struct lexeme *last = last_taken(reader);
    if (last->kind != TOKEN_PUNCTUATION && lexeme_touches_last(reader->rest.first))
        return false;
    /* The headers of loops have lists such as `in (_)`, `= (_) to (_)`, `(_ as %x)` and
     * `scf.while (%x = _)`. */
    bool is_in_header = last->punctuation == '=' || lexeme_is_among(last, "in to step") ||
                        (str_contains(last->text, "while") && first->sigil == '%');
    if ((is_in_header && !names_operation(reader->rest)) || lexeme_is(peek(reader, 2), "as") ||
        peek(reader, 2)->punctuation == MLIR_ARROW)
        return false;
    struct instruction head;
    if (first->sigil == '%')
        return mlir_parse_head(&head, lexemes_from(reader->rest, 1)) &&
               (lexeme_is(head.opcode, "_") || mlir_spells_opcode(lexeme_spelling(head.opcode)));
    return first->kind == TOKEN_WORD && peek(reader, 2)->punctuation != ',' &&
           !lexeme_is(first, "...") && !is_constant_variable(first) &&
           number_length(lexemes_one(first)) == 0 &&
           !mlir_starts_with_type(lexemes_from(reader->rest, 1));
}

static void take_operand(struct reader *reader, size_t len) {
    reader->has_nested_operand |= reader->depth > 0;
    reader->types_depth = NO_INDEX;
    reader->key = NULL;
    parser_add_operand(reader->parser, (struct operand){.value = lexemes_take(&reader->rest, len)});
}

/* Whether the next value of a pattern is written as the argument of a region. That is the `%i` of
 * `%i = _`, `_ as %i`, `_ -> %i`, `(%i, %j) in`, `(%i, %j) =` and `(%i, %j) : i32 =`. */
static bool is_written_as_argument(const struct reader *reader) {
    const struct lexeme *last = last_taken(reader);
    if (peek(reader, 1)->punctuation == '=' || lexeme_is(last, "as") ||
        (last->punctuation == MLIR_ARROW && reader->depth > 0 &&
         (last[-1].sigil == '%' || lexeme_is(last - 1, "_"))))
        return true;
    size_t ahead = 1;
    while (peek(reader, ahead)->punctuation == ',')
        ahead += 2;
    const struct lexeme *after = peek(reader, ahead + 1);
    if (after->punctuation == ':')
        after = peek(reader, ahead + 3);
    return peek(reader, ahead)->punctuation == ')' &&
           (after->punctuation == '=' || lexeme_is(after, "in"));
}

/* In `scf.for %i = %lb`, `%i` is an argument of the region and `%lb` is an operand. */
static void take_value(struct reader *reader) {
    const struct mlir_mention *mentions = reader->parser->mentions;
    bool is_argument = reader->parser->is_pattern
                           ? is_written_as_argument(reader)
                           : mentions && mentions[reader->rest.first->link].role != ROLE_USE;
    if (!is_argument) {
        take_operand(reader, 1);
        return;
    }
    const struct lexeme *value = lexemes_take(&reader->rest, 1).first;
    VEC_PUSH(&reader->parser->details,
             (struct operand){
                 LIST_ARGUMENT, .value = lexemes_one(value),
                 .block = {reader->depth > 0 && reader->list ? reader->list : value, value}});
}

/* Whether every operand has the one type that the operation writes, as in `arith.addi`. Where that
 * is a container, as in `tensor.dim`, the other operands are more often indexes. */
static bool shares_type(const struct reader *reader, struct lexemes type) {
    return lexemes_count(type) == 1 ||
           str_is_among(str_upto(reader->name, str_find_char(reader->name, 0, '.')),
                        "arith math complex llvm");
}

/* Called after a colon. If it is clear which of the following types belongs to which operand, this
 * gives the operands their types. */
static void give_types(const struct reader *reader) {
    struct operand *operands = reader->parser->operands.items;
    size_t end = reader->parser->operands.len;
    size_t first = reader->depth > 0 ? reader->first_listed : 0;
    bool is_signature =
        peek(reader, 0)->punctuation == '(' && lexemes_group_length(reader->rest) > 0;
    if (first == end || lexemes_count(operands[end - 1].type) > 0 ||
        (reader->depth == 0 && reader->has_nested_operand && !is_signature))
        return;
    struct lexemes rest = lexemes_from(reader->rest, is_signature ? 1 : 0);
    size_t next = first;
    do {
        if (lexemes_count(rest) == 0 || !mlir_starts_with_type(rest))
            break;
        operands[next++].type = lexemes_take(&rest, mlir_term_length(rest));
    } while (next < end && lexemes_skip(&rest, ','));

    struct lexemes only = operands[first].type;
    bool converts =
        lexeme_is(lexemes_peek(rest, 0), "to") || lexemes_peek(rest, 0)->punctuation == MLIR_ARROW;
    if (next == end && (end > 1 || reader->depth > 0 || is_signature || converts))
        return;
    bool is_shared = next == first + 1 && reader->depth == 0 && shares_type(reader, only);
    for (size_t i = first; i < end; i++)
        operands[i].type = is_shared ? only : (struct lexemes){0};
    if (str_ends(reader->name, ".select") && end == 3)
        operands[0].type = (struct lexemes){0};
}

/* The types before the first `->` or `to` are those of inputs, and the others those of results. */
static void begin_results(struct reader *reader) {
    reader->types_depth = MIN(reader->types_depth, reader->depth);
    if (reader->depth > 0 || reader->has_arrow)
        return;
    reader->has_arrow = true;
    for (size_t i = 0; i < reader->parser->details.len; i++) {
        struct operand *detail = &reader->parser->details.items[i];
        if (detail->list == LIST_TYPE && detail->words.len == 0)
            detail->list = LIST_INPUT_TYPE;
    }
}

static void take_type(struct reader *reader) {
    struct lexemes type = lexemes_take(&reader->rest, type_length_in(reader->rest));
    add_attribute(reader, reader->key, type, type);
    VEC_LAST(&reader->parser->details)->list =
        reader->has_arrow && !reader->key ? LIST_RESULT_TYPE : LIST_TYPE;
    if (reader->depth <= 1 && !reader->key)
        reader->instruction->type = type;
}

/* Returns the type of a literal, as in `1 : i32`. Between brackets, that type is also skipped. It
 * is not one of the operation's types, since the custom form does not write the `i64` of `alignment
 * = 8 : i64`. */
static struct lexemes type_of_literal(struct reader *reader) {
    struct lexemes after = lexemes_from(reader->rest, 1);
    if (peek(reader, 0)->punctuation != ':' || !mlir_starts_with_type(after))
        return (struct lexemes){0};
    struct lexemes type = lexemes_take(&after, mlir_term_length(after));
    if (reader->depth > 0)
        reader->rest = after;
    bool is_its_own = reader->depth > 0 || mlir_makes_constant(reader->name);
    return is_its_own && !reader->parser->is_pattern ? type : (struct lexemes){0};
}

static const struct lexeme *key_of_literal(const struct reader *reader) {
    return key_or(reader, mlir_makes_constant(reader->name) ? &value_key : NULL);
}

static void add_number(struct reader *reader, struct lexemes number, struct lexemes type) {
    if (lexemes_count(type) == 0 && lexeme_is_among(number.first, "true false"))
        type = reader->parser->is_pattern ? type : lexemes_one(&boolean_type);
    add_attribute(reader, key_of_literal(reader), number, type);
}

/* In a pattern such as `arith.muli _, 1`, the number stands where an operand would. */
static bool stands_as_operand(const struct reader *reader, size_t len) {
    char next = peek(reader, len)->punctuation;
    if (!reader->parser->is_pattern || reader->key || reader->braces > 0 ||
        reader->types_depth != NO_INDEX)
        return false;
    if (last_taken(reader)->punctuation == ',' && reader->parser->operands.len > 0)
        return true;
    const struct lexeme *after = peek(reader, len + 1);
    return next == ',' &&
           (after->sigil == '%' || after->punctuation == '(' || lexeme_is_among(after, "_ ..."));
}

/* `slt`, `"slt"` and `predicate = 2` are one predicate. */
static bool take_predicate(struct reader *reader) {
    const char *predicates = mlir_predicates(reader->name);
    const struct lexeme *first = reader->rest.first;
    if (!predicates || (reader->key && !str_starts(lexeme_spelling(reader->key), "pred")))
        return false;
    struct str word = lexeme_spelling(first);
    size_t number;
    if (reader->key && str_take_number(&word, &number)) {
        struct str rest = str_of(predicates);
        for (size_t i = 0; i <= number; i++)
            if (!str_take_field(&rest, ' ', &word))
                return false;
    }
    str_take(&word, "_"); /* The dialect `llvm` has `_true`. */
    if (!str_is_among(word, predicates))
        return false;
    struct lexeme *keyword = arena_alloc(reader->parser->arena, 1, sizeof *keyword);
    *keyword = (struct lexeme){.text = word, .name = {"", 0}, .kind = TOKEN_WORD};
    add_attribute(reader, keyword, lexemes_take(&reader->rest, 1), (struct lexemes){0});
    VEC_LAST(&reader->parser->details)->list = LIST_PREDICATE;
    if (reader->key)
        type_of_literal(reader);
    return true;
}

static size_t literal_length(const struct reader *reader, struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    bool is_word = lexeme_is_among(first, "true false") ||
                   (reader->parser->is_pattern && is_constant_variable(first));
    return is_word ? 1 : number_length(run);
}

static void take_number(struct reader *reader, size_t len) {
    if (stands_as_operand(reader, len)) {
        take_operand(reader, len);
        return;
    }
    struct lexemes number = lexemes_take(&reader->rest, len);
    add_number(reader, number, type_of_literal(reader));
}

/* The one number that all the elements are, or nothing. */
static struct lexemes splat_of(const struct reader *reader, struct lexemes elements) {
    struct lexemes splat = {0};
    while (lexemes_count(elements) > 0) {
        size_t len = literal_length(reader, elements);
        struct lexemes element = lexemes_take(&elements, MAX(len, 1));
        if (len == 0 && char_in(element.first->punctuation, "[],"))
            continue;
        if (len == 0 || (splat.first && !lexemes_equal(splat, element)))
            return (struct lexemes){0};
        splat = splat.first ? splat : element;
    }
    return splat;
}

/* The numbers in `dense<[1, 2]>` and in `affine_map<...>` are no literals, but a splat is one. */
static void take_aggregate(struct reader *reader, size_t len) {
    struct lexemes whole = lexemes_take(&reader->rest, len);
    struct lexemes splat = lexeme_is(whole.first, "dense")
                               ? splat_of(reader, lexemes_inside(lexemes_from(whole, 1)))
                               : (struct lexemes){0};
    struct lexemes type = type_of_literal(reader);
    add_attribute(reader, NULL, lexemes_one(whole.first), (struct lexemes){0});
    if (splat.first)
        add_number(reader, splat, type);
    add_attribute(reader, key_of_literal(reader), whole, (struct lexemes){0});
}

static void take_symbol(struct reader *reader) {
    const struct lexeme *implied = str_contains(reader->name, "call") ? &callee_key : &symbol_key;
    add_attribute(reader, key_or(reader, reader->has_symbol ? NULL : implied),
                  lexemes_take(&reader->rest, 1), (struct lexemes){0});
    reader->has_symbol = true;
}

/* The reader is at the name of an attribute. If only the generic form writes that attribute, this
 * returns the length of its value, and otherwise 0. */
static size_t boilerplate_length(const struct reader *reader) {
    struct str key = lexeme_spelling(reader->rest.first);
    struct lexemes value = lexemes_from(reader->rest, 2);
    size_t len = lexemes_count(value) > 0 ? mlir_term_length(value) : 0;
    bool is_default = len == 4 && lexeme_is(&value.first[2], "none") &&
                      str_is_among(key, "fastmath fastmathFlags overflowFlags");
    return is_default || str_ends(key, "SegmentSizes") || str_ends(key, "_segment_sizes") ? len : 0;
}

/* entry = ( word | string ) "=" attribute */
static void take_key(struct reader *reader) {
    size_t ignored = boilerplate_length(reader);
    const struct lexeme *key = lexemes_take(&reader->rest, 2 + ignored).first;
    if (ignored > 0 && !reader->parser->is_pattern)
        return;
    reader->key = key;
    reader->key_depth = reader->depth;
    /* The name counts as a keyword too. A pattern with `value = 1` does not ask for that keyword,
     * because the custom form leaves it out. */
    const struct lexeme *value = peek(reader, 0);
    bool is_any = lexeme_is(value, "_");
    /* The type in `(%i) : i32 = (_)` is followed by operands. */
    if (reader->parser->is_pattern && reader->depth == 0 && value->punctuation == '(')
        reader->types_depth = NO_INDEX;
    if (!reader->parser->is_pattern || is_any || value->sigil == '%' || value == &no_lexeme)
        add_attribute(reader, NULL, lexemes_one(key), (struct lexemes){0});
    if (reader->parser->is_pattern && is_any)
        lexemes_take(&reader->rest, 1);
}

static bool at_type(const struct reader *reader) {
    const struct lexeme *first = peek(reader, 0);
    if (mlir_starts_with_type(reader->rest))
        return true;
    char before = last_taken(reader)->punctuation;
    bool follows_sign = before == ':' || before == MLIR_ARROW;
    if (reader->types_depth == NO_INDEX || (first->kind != TOKEN_WORD && first->punctuation != '<'))
        return false;
    if (lexeme_is(first, "_"))
        return true;
    return follows_sign && number_length(reader->rest) == 0 && !lexeme_is(first, "...");
}

static void take_punctuation(struct reader *reader) {
    const struct lexeme *sign = lexemes_take(&reader->rest, 1).first;
    if (lexeme_opens_bracket(sign)) {
        if (reader->depth == 0) {
            bool has_keyword = sign[-1].kind == TOKEN_WORD &&
                               sign - 1 != reader->instruction->opcode &&
                               !lexeme_is_among(sign - 1, "_ ...");
            reader->list = has_keyword ? sign - 1 : sign;
        }
        reader->depth++;
        reader->braces += sign->punctuation == '{';
        if (sign->punctuation == '(')
            reader->first_listed = reader->parser->operands.len;
        if (sign->punctuation == '{')
            reader->types_depth = NO_INDEX;
    } else if (lexeme_closes_bracket(sign) && reader->depth > 0) {
        reader->depth--;
        reader->braces -= sign->punctuation == '}' && reader->braces > 0;
        if (reader->depth < reader->types_depth)
            reader->types_depth = NO_INDEX;
        if (reader->depth < reader->key_depth)
            reader->key = NULL;
    } else if (sign->punctuation == ',' && reader->depth == reader->key_depth) {
        reader->key = NULL;
    } else if (sign->punctuation == ':') {
        reader->types_depth = MIN(reader->types_depth, reader->depth);
        reader->key = reader->depth == 0 ? NULL : reader->key;
        if (!reader->parser->is_pattern)
            give_types(reader);
        reader->first_listed = reader->parser->operands.len;
    } else if (sign->punctuation == MLIR_ARROW) {
        begin_results(reader);
    }
}

static void take_word(struct reader *reader) {
    const struct lexeme *word = reader->rest.first;
    size_t term = mlir_term_length(reader->rest);
    struct lexemes after = lexemes_from(reader->rest, 1);
    size_t len;
    if (lexeme_is(word, "loc") && peek(reader, 1)->punctuation == '(') {
        lexemes_take(&reader->rest, 1 + lexemes_group_length(after));
    } else if (lexeme_is(word, "to") && reader->types_depth != NO_INDEX) {
        lexemes_take(&reader->rest, 1);
        begin_results(reader);
    } else if (term > 1 && reader->parser->is_pattern && !lexeme_is(word, "array")) {
        add_attribute(reader, reader->key, lexemes_take(&reader->rest, term), (struct lexemes){0});
        type_of_literal(reader);
    } else if (mlir_starts_with_aggregate(reader->rest)) {
        take_aggregate(reader, term);
    } else if (term > 3 && lexeme_is(word, "array") &&
               mlir_starts_with_type(lexemes_from(after, 1))) {
        /* This leaves just the numbers of `array<i64: 1, 2>`. */
        lexemes_take(&reader->rest, peek(reader, 3)->punctuation == ':' ? 4 : 3);
        reader->depth++;
    } else if (take_predicate(reader)) {
        return;
    } else if ((len = literal_length(reader, reader->rest)) > 0) {
        take_number(reader, len);
    } else if (reader->parser->is_pattern && lexeme_is(word, "oneuse")) {
        VEC_PUSH(&reader->parser->words, lexemes_take(&reader->rest, 1));
    } else {
        add_attribute(reader, reader->key, lexemes_take(&reader->rest, 1), (struct lexemes){0});
    }
}

static void take_part(struct reader *reader) {
    const struct lexeme *first = reader->rest.first;
    bool is_pattern = reader->parser->is_pattern;
    if (first->sigil == '%')
        take_value(reader);
    else if (first->sigil == '@')
        take_symbol(reader);
    else if (is_pattern && at_operation(reader))
        take_operand(reader, lexemes_group_length(reader->rest));
    else if (first->kind != TOKEN_PUNCTUATION && first->kind != TOKEN_NAME &&
             peek(reader, 1)->punctuation == '=')
        take_key(reader);
    else if (at_type(reader))
        take_type(reader);
    else if (first->kind == TOKEN_PUNCTUATION && number_length(reader->rest) == 0)
        take_punctuation(reader);
    else if (is_pattern && lexeme_is(first, "_") && is_written_as_argument(reader))
        lexemes_take(&reader->rest, 1);
    else if (is_pattern && lexeme_is_among(first, "_ ..."))
        take_operand(reader, 1);
    else
        take_word(reader);
}

/* Rejects a pattern whose brackets do not pair up. */
static bool check_pattern(struct instruction_parser *parser, struct lexemes rest) {
    const struct lexeme *covered = rest.first; /* No bracket so far reaches past this. */
    for (; rest.first < rest.end; rest.first++) {
        if (lexeme_opens_bracket(rest.first) && lexemes_group_length(rest) == 0)
            return parser_fail(parser, rest, "this bracket is never closed");
        if (lexeme_closes_bracket(rest.first) && rest.first >= covered)
            return parser_fail(parser, rest, "this closes no bracket");
        if (str_is(rest.first->text, "!") && lexemes_peek(rest, 1)->punctuation == '*')
            return parser_fail(parser, rest,
                               "a type needs the start of its name before a *, as in !hw.*; _ "
                               "stands for any type");
        covered = MAX(covered, rest.first + lexemes_group_length(rest));
        if (rest.first + 1 == rest.end &&
            (rest.first->punctuation == ':' || rest.first->punctuation == MLIR_ARROW))
            return parser_fail(parser, lexemes_from(rest, 1), "expected a type");
    }
    return true;
}

void mlir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction) {
    struct reader reader = {
        .parser = parser,
        .instruction = instruction,
        .name = instruction_name(instruction),
        .rest = {instruction->opcode + 1, instruction->all.end},
        .types_depth = NO_INDEX,
    };
    parser_begin(parser, instruction);
    if (!parser->is_pattern || check_pattern(parser, reader.rest))
        while (lexemes_count(reader.rest) > 0)
            take_part(&reader);
    parser_finish(parser, instruction);
}

struct swap mlir_swap(const struct instruction *instruction) {
    struct str name = instruction_name(instruction);
    bool compares = mlir_predicates(name) != NULL;
    for (size_t i = 0; compares && i < instruction->detail_count; i++)
        if (instruction->details[i].list == LIST_PREDICATE &&
            lexemes_are(instruction->details[i].words.items[0], "three_way"))
            return (struct swap){NO_INDEX, false};
    bool swaps = instruction->operand_count >= 2 && (compares || mlir_commutes(name));
    return (struct swap){swaps ? 0 : NO_INDEX, compares};
}
