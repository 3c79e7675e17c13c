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
    TEST_AHEAD,       /* Its parts only bind operands, which later tests take again. */
    TEST_SOME,        /* Its parts test any one detail of an operation. */
    TEST_WITHIN,      /* Its parts test any operation that the subject is nested in. */
    TEST_ALL,         /* Its parts test the same subject. */
    TEST_EITHER,      /* Each part is a TEST_ALL, and one of them must hold. */
    TEST_NOT,         /* Its parts must fail, whatever values their own variables take. */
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
    TEST_PLACE,     /* The detail is an argument at this place in a list of this keyword. */
    TEST_SPELLING,  /* The detail is this keyword or string. */
    TEST_TEXT,      /* The detail is this type or aggregate, in which `_` is any part. */
    TEST_PICK,      /* Reports the subject, or the word or type that the last test found. */
    TEST_FREE,      /* Another instruction of the function matches this step. */
    TEST_CONDITION, /* What follows `WHERE` holds. */
    TEST_END,       /* Everything else has held, so the tests that were put off are run. */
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
    size_t rarity; /* The higher this is, the fewer files have the word. It is a guess. */
};

struct test {
    enum test_kind kind;
    struct lexemes written;
    struct test *parts; /* The first part, whose `next` leads to the others. */
    struct test *next;
    struct needed_word needs;
    /* An INSTRUCTION or a WITHIN is independent if no test outside it looks at its variables, so
     * the first way to match it will do. A NOT is independent if it has no variables; any other NOT
     * waits until the rest of the pattern has matched. */
    bool is_independent;
    union {
        size_t variable;        /* INSTRUCTION, VARIABLE, CONSTANT, STEP and FREE have one. */
        enum operand_list list; /* OPERAND, RUN and SOME take their subjects from this list. */
        bool keeps_order;       /* This PARSED tries the operands only as they are written. */
        /* This OPCODE may match a call or a header, which can have attribute groups. */
        bool may_be_call;
        size_t memo; /* Each WITHIN has a number of its own. */
        enum pick_kind picked;
        const struct condition *condition;
        struct pattern opcode; /* A NAME has this. */
        struct str number;
    };
};

/* A `%x` or a `C1` of the pattern. Each TEST_INSTRUCTION also has a variable without a name, whose
 * value is the whole instruction. */
struct variable {
    const struct lexeme *name; /* It is NULL for the variable of a TEST_INSTRUCTION. */
    /* Where the pattern names it first and last. */
    const char *first_place, *last_place;
    struct test *step; /* The TEST_INSTRUCTION that defines it, or NULL. */
    size_t result;     /* Which of that step's results it is, or NO_INDEX for any. */
};

typedef VEC(struct variable) variable_vec;

/* Sets `reached[i]` for each variable `i` in `test` and in the steps that it uses. The variables of
 * instructions count too. */
void tree_reach(const struct test *test, const variable_vec *variables, bool *reached);

/* Whether `test`, or a step that it uses, has a variable that is reached already. */
bool tree_touches(const struct test *test, const variable_vec *variables, const bool *reached);

/* Sets `is_independent` throughout a pattern that is complete. */
void tree_find_independent(struct test *test, const variable_vec *variables);

/* Frees what a test and its parts hold outside the pattern's arena. */
void tree_free(struct test *test);

#endif
