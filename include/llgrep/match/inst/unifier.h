/* What is known while a pattern is matched against one instruction. */
#ifndef LLGREP_MATCH_INST_UNIFIER_H
#define LLGREP_MATCH_INST_UNIFIER_H

#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/match/binding.h"
#include "llgrep/query/inst/pattern.h"

/* The part that `pick(...)` has gone around. */
struct pick {
    enum pick_kind kind;
    struct lexemes part;
    const struct instruction *instruction; /* This holds the part. */
    bool is_implied; /* The part only implies the word that was asked for, as `fast` does `nnan`. */
};

struct unifier;
struct waiting;

/* Takes one match of a pattern that has a pick. The bindings are those of that match. */
typedef void pick_function(const struct unifier *unifier, const struct pick *pick);

struct unifier {
    const struct inst_pattern *pattern;
    struct document *document;
    size_t module;
    struct body *body;
    struct engine *engine;
    struct binding *bindings; /* This is indexed by variable, and tells what a match has taken. */
    size_t *bound;            /* These variables have a value, and took it in this order. */
    size_t bound_count;
    pick_function *take_pick;
    void *context;       /* This is for `take_pick`. */
    struct lexemes seen; /* The last test of a word, a type or a detail has found this. */
    bool is_seen_implied;
    const struct waiting *waiting; /* These negations are put off until the end. */
    /* For each TEST_WITHIN and each operation, this has the nearest operation that matches, among
     * that one and those around it. A row is NULL until it is needed. */
    size_t **memos;
    size_t doubts; /* how often a test has come to an instruction that could not be parsed */
    size_t steps_left;
    bool gave_up; /* One attempt ran out of steps, so its failure means nothing. */
    /* The last attempt had to look into these instructions, and could not parse them. */
    VEC(const struct instruction *) unparsed;
};

/* Whether `name` passes a TEST_OPCODE. */
static inline bool opcode_matches(const struct test *opcode, struct engine *engine,
                                  struct str name) {
    for (const struct test *part = opcode->parts; part; part = part->next)
        if (pattern_matches(&part->opcode, engine, name))
            return true;
    return !opcode->parts;
}

#endif
