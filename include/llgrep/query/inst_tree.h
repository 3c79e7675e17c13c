/* An `inst:` pattern is a tree of tests. A test has a subject, which is an instruction or one of
 * its operands, and it may choose another subject for its parts. All of its parts must hold.
 *
 * `add nsw (zext _), %a` is INSTRUCTION(OPCODE, PARSED(WORD, OPERAND(INSTRUCTION(OPCODE,
 * PARSED(OPERAND))), OPERAND(VARIABLE, STEP))). */
#ifndef LLGREP_QUERY_INST_TREE_H
#define LLGREP_QUERY_INST_TREE_H

#include "llgrep/lang/instruction.h"
#include "llgrep/query/literals.h"
#include "llgrep/query/pattern.h"

enum test_kind {
    /* These tests have parts. */
    TEST_INSTRUCTION, /* Its parts test the subject, or an instruction that defines the subject. */
    TEST_RESULT,      /* Its parts test the instruction's first result. */
    TEST_PARSED,      /* Its parts test the parsed instruction, with its operands in any order. */
    TEST_OPERAND,     /* Its parts test the next operand of a list. */
    TEST_BLOCK,       /* Its parts test the block that a `phi` takes the operand from. */
    TEST_AHEAD,       /* Its parts make no choice, and leave the operands to the next tests. */

    TEST_OPCODE,
    TEST_REGISTER, /* The instruction writes this physical register, as in `$eax = COPY _`. */
    TEST_ONE_USE,
    TEST_RUN, /* `...` passes over any number of operands. */
    TEST_TYPE,
    TEST_WORD,
    TEST_VARIABLE, /* `%a` takes the operand, or already has that value. */
    TEST_CONSTANT, /* `C1` does the same for a number. */
    TEST_STEP,     /* If the variable is the name of a step, that step defines the operand. */
    TEST_NUMBER,
    TEST_LITERAL, /* The operand is this global, or this constant that is not a number. */
};

/* Text that a function must have for a test to hold. */
struct needed_word {
    struct literals literals;
    bool escapable;
    size_t rarity; /* This is a guess. */
};

typedef VEC(struct needed_word) needed_word_vec;

struct test {
    enum test_kind kind;
    struct lexemes written;
    struct test *parts; /* This is the first part, whose `next` leads to the others. */
    struct test *next;
    struct needed_word needs;
    /* No other test looks at the variables of this instruction, so one way to match it will do. */
    bool is_independent;
    union {
        size_t variable;        /* INSTRUCTION, VARIABLE, CONSTANT and STEP have one. */
        enum operand_list list; /* OPERAND and RUN take their operands from this. */
        struct pattern opcode;
        struct str number;
    };
};

/* Each TEST_INSTRUCTION has a variable too, which has no name and takes the whole instruction. */
struct variable {
    const struct lexeme *name; /* This is where the pattern first has it, or NULL. */
    const char *last_mention;
    struct test *step; /* It stands for this TEST_INSTRUCTION or its result. This may be NULL. */
};

typedef VEC(struct variable) variable_vec;

/* Adds the words that `test` needs, with those of its parts and of the steps that it uses. It sets
 * `reached`, which is indexed by variable, for each instruction that it comes to. */
void tree_needed_words(needed_word_vec *words, const struct test *test,
                       const variable_vec *variables, bool *reached);

/* Sets `is_independent` in every instruction of a pattern that is complete. */
void tree_find_independent(const variable_vec *variables);

/* Frees what a test and its parts hold outside the pattern's arena. */
void tree_free(struct test *test);

#endif
