/* A query compiled for running. Threads share it, and it borrows nothing. */
#ifndef LLGREP_QUERY_PLAN_H
#define LLGREP_QUERY_PLAN_H

#include "llgrep/query/query.h"
#include "llgrep/query/term.h"

struct step {
    enum query_kind kind;
    size_t index;                /* It is unique, and less than the plan's `step_count`. */
    VEC(struct step *) operands; /* The cheapest comes first. */
    struct term *term;
    unsigned cost;
    bool sees_commands; /* It has a term that matches RUN commands. */
    bool sees_banners;  /* It has a `pass:` term. */
};

/* The literals of all terms together. One pass over a file then tells which terms may match. */
struct plan_literals {
    struct needle_set *set; /* It is NULL if the plan has few terms. */
    VEC(size_t) owners;     /* For each literal, the index of its step. */
    VEC(size_t) escapable;  /* The steps whose literals may be spelled with escapes. */
    bool *covers;           /* For each step, whether the set has all its literals. */
    /* The bytes of the literals that may be spelled with escapes. */
    struct buf alphabet;
};

struct plan {
    struct step *root;
    size_t step_count;
    struct buf normal_form; /* The query as `query_print` writes it. */
    struct plan_literals literals;
    VEC(const struct step *) terms;
    VEC(const struct term *) row_terms; /* The terms whose matches are shown. */
    /* The name of a field or scope in the query that needs a language's structure, such as `defs`
     * or `func`. It is NULL if there is none. */
    const char *structural;
    unsigned languages; /* The set of languages in which any such field can match. */
    bool names_mlir;    /* A term names an operation of MLIR. */
    unsigned rules;     /* The set of rules that its `lint:` terms select. */
    bool needs_dumps;
    bool has_negation;
    bool keeps_groups;
    bool exhaustive; /* The search takes no shortcuts, as --no-prefilter asks. */
};

/* Fails and sets `problem` if a term does not compile. Free the plan either way. */
bool plan_compile(struct plan *plan, const struct query *query, const struct term_options *options,
                  struct problem *problem);

void plan_free(struct plan *plan);

#endif
