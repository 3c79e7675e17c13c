/* An instruction of IR or MIR, or an operation of MLIR, taken apart. A pattern is parsed into the
 * same form. */
#ifndef LLGREP_LANG_INSTRUCTION_H
#define LLGREP_LANG_INSTRUCTION_H

#include "llgrep/lang/lexeme.h"

struct mlir_mention;
struct opcode;

/* Flags, predicates and attributes. Each may have arguments: `nsw`, `align 4`, `"key"="value"`. */
struct words {
    const struct lexemes *items;
    size_t len;
};

/* What follows a word: the 4 of `align 4`, `align(4)` and `align=4` alike. */
struct lexemes word_arguments(struct lexemes word);

/* A call has up to three lists of operands, which come in this order. */
enum operand_list {
    LIST_MAIN,   /* In a call, these are the callee and then the arguments. */
    LIST_BUNDLE, /* The inputs of a call's operand bundles. */
    LIST_TARGET, /* The labels of an `invoke` or a `callbr`. */
    /* The rest are kinds of detail. An operation of MLIR has details besides its operands, and
     * their order means nothing. */
    LIST_ATTRIBUTE, /* A keyword, a literal or a symbol. Its one word, if any, is its name. */
    /* A comparison's predicate. Its one word is the keyword, even for `predicate = 2`. */
    LIST_PREDICATE,
    LIST_ARGUMENT, /* An argument of a region. */
    LIST_TYPE,     /* A type that may belong to an input or to a result. */
    LIST_INPUT_TYPE,
    LIST_RESULT_TYPE,
};

struct operand {
    enum operand_list list;
    struct lexemes type;  /* Its own type, or that of the whole instruction. It may be empty. */
    struct lexemes value; /* It is empty where a pattern or a declaration gives just a type. */
    /* A `phi` takes the value from this block. For an argument of a region, this is what stands
     * before it in its list, such as `iter_args(%a = %b,`. */
    struct lexemes block;
    struct words words;
};

enum parse_state {
    PARSE_PENDING,
    PARSE_DONE,
    PARSE_FAILED, /* Only the opcode and the results are known. */
};

struct instruction {
    struct lexemes all;
    struct lexemes results; /* What stands before `=`. An unnamed value is given its number here. */
    struct lexemes prefix;  /* The words before the opcode, such as `tail`. */
    const struct lexeme *opcode;
    const struct opcode *info;  /* It is NULL outside IR, and for an unknown opcode. */
    const struct lexeme *label; /* The first instruction of a block has its label, if any. */
    bool is_absent; /* It comes from a `-NOT` check, so no other instruction sees its values. */

    enum parse_state state;
    /* The type that belongs to no operand: the one that is loaded, allocated, indexed, cast to or
     * returned. */
    struct lexemes type;
    struct words words;
    /* These words of a call are its function attributes. */
    size_t first_function_attribute, function_attribute_count;
    const struct operand *operands;
    size_t operand_count;
    const struct operand *details; /* An operation of MLIR writes these besides its operands. */
    size_t detail_count;
};

typedef VEC(struct instruction) instruction_vec;

/* Its opcode. An operation of MLIR has its full name, however that is written. */
static inline struct str instruction_name(const struct instruction *instruction) {
    return lexeme_spelling(instruction->opcode);
}

/* The name of its first result, or NULL. */
const struct lexeme *instruction_result(const struct instruction *instruction);

/* What a function has between its parentheses and between its braces. Either may be empty. */
struct function_parts {
    struct lexemes parameters, body;
};

/* Two neighbouring operands that may change places. */
struct swap {
    size_t first;  /* This operand and the next may be tried in reverse order, or NO_INDEX. */
    bool compares; /* The predicate then becomes its mirror image. */
};

/* The parser of every language works with this. Set `arena` and `is_pattern`, and zero the rest. */
struct instruction_parser {
    struct arena *arena; /* This gets the words and operands of all instructions. */
    bool is_pattern;     /* `_`, `...`, `C1` and an instruction in parentheses are values. */
    VEC(struct lexemes) words, operand_words;
    VEC(struct operand) operands, details;
    /* In MLIR, these tell the arguments of a region from the operands. It may be NULL. */
    const struct mlir_mention *mentions;
    const char *error; /* Why the last instruction could not be parsed, or NULL. */
    const char *error_place;
};

/* A language's parser calls the first and the last of these once for each instruction. In between,
 * it adds each operand, which takes the `operand_words` that have been gathered. */
void parser_begin(struct instruction_parser *parser, const struct instruction *instruction);
void parser_add_operand(struct instruction_parser *parser, struct operand operand);
void parser_finish(struct instruction_parser *parser, struct instruction *instruction);

/* Records an error at the start of `rest`, the unread part of an instruction. Returns false. */
bool parser_fail(struct instruction_parser *parser, struct lexemes rest, const char *error);

void parser_free(struct instruction_parser *parser);

/* Whether `word` is `C`, `C1` or the like, which in a pattern stands for any number. */
static inline bool spells_constant_variable(struct str word) {
    return str_starts(word, "C") && str_skip(word, 1, CHAR_DIGIT) == word.len;
}

static inline bool is_constant_variable(const struct lexeme *lexeme) {
    return lexeme->kind == TOKEN_WORD && spells_constant_variable(lexeme->text);
}

#endif
