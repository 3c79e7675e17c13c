/* One `field:value`, compiled. */
#ifndef LLGREP_QUERY_TERM_H
#define LLGREP_QUERY_TERM_H

#include "llgrep/query/inst/pattern.h"
#include "llgrep/query/prefilter.h"
#include "llgrep/query/token_test.h"

enum case_rule {
    CASE_BY_FIELD,
    CASE_IGNORE,
    CASE_RESPECT,
};

struct term_options {
    enum case_rule case_rule;
    bool no_prefilter;
    bool with_checks;
    /* The search reads `.mlir` files whatever the query is, so no hint need suggest `-t mlir`. */
    bool reads_mlir;
    bool is_alternative; /* It is one of several under an OR, and may be merged with them. */
    bool keeps_groups;   /* Matches keep what their groups or wildcards took. */
    unsigned rules;      /* Unless this is 0, a `lint:` term has these rules, which --lint chose. */
    struct buf *hint;    /* Advice on a valid value goes here, unless this is NULL. */
};

struct term {
    enum field field;
    enum value_kind kind;
    size_t number;             /* among the steps of its plan */
    struct name_test name;     /* for a value that means a name */
    struct token_tests tokens; /* for one that means tokens, unless it is a regex */
    struct inst_pattern *inst; /* for one that means an instruction */
    struct pattern pattern;    /* for all others */
    /* full: and comment: with an exact pattern, which is tried on each run of whole words that
     * starts with one of these bytes and is no longer than this. */
    struct buf initials;
    size_t longest;
    char *value;        /* A `pass:` term keeps its value as it was typed, for a note. */
    bool accepts_prose; /* A `dead:` value names prefixes, so even `X64:` counts as one. */
    bool is_glob;       /* A `path:` glob is also tried with a slash before the path. */
    bool sees_checks;   /* It also searches the code in live directives. */
    unsigned rules;     /* A `lint:` term has a bit for each of its rules. */
    struct prefilter prefilter;
};

/* Returns NULL and sets `problem` if the value makes no sense for the field. Its prefilter has yet
 * to be prepared. */
struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem);

/* How many groups its matches have, if they keep them. */
size_t term_group_count(const struct term *term);

/* The number of its regex's group with that name, or 0. */
size_t term_group_named(const struct term *term, const char *name);

/* NULL is allowed. */
void term_free(struct term *term);

#endif
