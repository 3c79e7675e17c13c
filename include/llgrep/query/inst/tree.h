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

struct condition;

enum test_kind {
    /* These tests have parts. */
    TEST_INSTRUCTION, /* Its parts test the subject, or an instruction that defines the subject. */
    TEST_RESULT,      /* Its parts test the instruction's first result. */
    TEST_PARSED,      /* Its parts test the parsed instruction, with its operands in any order. */
    TEST_OPERAND,     /* Its parts test the next operand of a list. */
    TEST_BLOCK,       /* Its parts test the block that a `phi` takes the operand from. */
    TEST_AHEAD,       /* Its parts make no choice, and leave the operands to the next tests. */
    TEST_SOME,        /* Its parts test any one detail of an operation. */
    TEST_WITHIN,      /* Its parts test any operation that the subject is nested in. */
    TEST_ALL,         /* Its parts test the same subject. */
    TEST_EITHER,      /* Each part is a TEST_ALL, and one of them must hold. */
    TEST_NOT,         /* Its parts do not all hold, whatever values their own variables take. */
    TEST_OPCODE, /* Each part is a TEST_NAME, and one must match. With none, any opcode does. */

    TEST_NAME,
    TEST_REGISTER, /* The instruction writes this physical register, as in `$eax = COPY _`. */
    TEST_ONE_USE,
    TEST_RUN, /* `...` passes over any number of operands. */
    TEST_TYPE,
    TEST_WORD,
    TEST_VARIABLE, /* `%a` takes the operand, or already has that value. */
    TEST_CONSTANT, /* `C1` does the same for a number. */
    TEST_STEP,     /* If the variable is the name of a step, that step defines the operand. */
    TEST_NUMBER,
    TEST_LITERAL,   /* The operand is this global, or this constant that is not a number. */
    TEST_KEY,       /* The detail belongs to the attribute of this name. */
    TEST_SPELLING,  /* The detail is this keyword or string. */
    TEST_TEXT,      /* The detail is this type or aggregate, in which `_` is any part. */
    TEST_PICK,      /* The subject, or the word or type that the last test has found, is a match. */
    TEST_FREE,      /* Another instruction of the function matches this step. */
    TEST_CONDITION, /* What follows `WHERE` holds. */
    TEST_END,       /* All else has held, and the tests that were put off are due. */
};

/* The kinds of part that an instruction has, and that `pick(...)` may go around. */
enum pick_kind {
    PICK_NOTHING,
    PICK_OPCODE,
    PICK_WORD,
    PICK_TYPE,
    PICK_OPERAND,
    PICK_CALLEE,
    PICK_ATTACHMENT,
};

/* Text that a function must have for a test to hold. */
struct needed_word {
    struct literals literals;
    bool escapable;
    size_t rarity; /* This is a guess. */
};

struct test {
    enum test_kind kind;
    struct lexemes written;
    struct test *parts; /* This is the first part, whose `next` leads to the others. */
    struct test *next;
    struct needed_word needs;
    /* No other test looks at the variables in this INSTRUCTION or WITHIN, so one way to match it
     * will do. A NOT that is not independent waits until all other variables have their values. */
    bool is_independent;
    union {
        size_t variable;        /* INSTRUCTION, VARIABLE, CONSTANT, STEP and FREE have one. */
        enum operand_list list; /* OPERAND, RUN and SOME take their subjects from this. */
        bool keeps_order;       /* This PARSED tries the operands only as they are written. */
        bool may_be_call;       /* This OPCODE may match what has attribute groups. */
        size_t memo;            /* Each WITHIN has a number of its own. */
        enum pick_kind picked;
        const struct condition *condition;
        struct pattern opcode; /* A NAME has this. */
        struct str number;
    };
};

/* Each TEST_INSTRUCTION has a variable too, which has no name and takes the whole instruction. */
struct variable {
    const struct lexeme *name; /* It may be NULL. */
    const char *first_place, *last_place;
    struct test *step; /* It stands for this TEST_INSTRUCTION or its result. This may be NULL. */
    size_t result; /* It is this one among the results of the step, or any if this is NO_INDEX. */
};

typedef VEC(struct variable) variable_vec;

/* Sets `reached`, which is indexed by variable, for the variables and the instructions in `test`
 * and in the steps that it uses. */
void tree_reach(const struct test *test, const variable_vec *variables, bool *reached);

/* Whether `tree_reach` would come to one that is reached already. */
bool tree_touches(const struct test *test, const variable_vec *variables, const bool *reached);

/* Sets `is_independent` throughout a pattern that is complete. */
void tree_find_independent(struct test *test, const variable_vec *variables);

/* Frees what a test and its parts hold outside the pattern's arena. */
void tree_free(struct test *test);

#endif
