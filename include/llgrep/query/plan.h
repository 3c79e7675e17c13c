/* A query compiled for running. Threads share it, and it borrows nothing. */
#ifndef LLGREP_QUERY_PLAN_H
#define LLGREP_QUERY_PLAN_H

#include "llgrep/query/query.h"
#include "llgrep/query/term.h"

struct step {
    enum query_kind kind;
    size_t index;                /* less than the plan's `step_count`, and unique */
    VEC(struct step *) operands; /* cheapest first */
    struct term *term;
    unsigned cost;
    bool sees_commands; /* a term under it matches RUN commands */
    bool sees_banners;  /* likewise */
};

/* The literals of all terms, for one pass that tells which of many terms may match. */
struct plan_literals {
    struct needle_set *set; /* NULL if there are few terms */
    VEC(size_t) owners;     /* the index of each literal's step */
    VEC(size_t) escapable;  /* the indexes of the steps whose literals an escape may spell */
    bool *covers;           /* by step: the set has all its literals */
    struct buf alphabet;
};

struct plan {
    struct step *root;
    size_t step_count;
    struct buf normal_form; /* of the query */
    struct plan_literals literals;
    VEC(const struct step *) terms;
    VEC(const struct term *) row_terms; /* those that can give rows */
    /* This is a field or a scope of it that needs a language's structure, such as `defs`; or NULL.
     */
    const char *structural;
    unsigned languages; /* Those in which that or another such field can find something. */
    bool names_mlir;    /* A term names an operation of MLIR. */
    unsigned rules;     /* those that its `lint:` terms select */
    bool needs_dumps;
    bool has_negation;
    bool keeps_groups;
    bool exhaustive; /* take no shortcuts */
};

/* Fails and sets `problem` if a term does not compile. Free the plan either way. */
bool plan_compile(struct plan *plan, const struct query *query, const struct term_options *options,
                  struct problem *problem);

void plan_free(struct plan *plan);

#endif
